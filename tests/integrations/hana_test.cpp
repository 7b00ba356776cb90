#include <boost/hana/all_of.hpp>
#include <boost/hana/append.hpp>
#include <boost/hana/cartesian_product.hpp>
#include <boost/hana/concept.hpp>
#include <boost/hana/fold_left.hpp>
#include <boost/hana/fold_right.hpp>
#include <boost/hana/functional.hpp>
#include <boost/hana/fuse.hpp>
#include <boost/hana/greater.hpp>
#include <boost/hana/none_of.hpp>
#include <boost/hana/not.hpp>
#include <boost/hana/prepend.hpp>
#include <boost/hana/reverse.hpp>
#include <dimlit/algebra.hpp>
#include <dimlit/hana.hpp>
#include <support/testing.hpp>

namespace {
namespace hana = boost::hana;

constexpr dl::shape<"N=?, H=4, depth=5"> sample{2};
constexpr auto n = hana::string_c<'N'>;
constexpr auto h = hana::string_c<'H'>;
constexpr auto depth = hana::string_c<'d', 'e', 'p', 't', 'h'>;

template <class T>
constexpr bool models_all =
    std::conjunction_v<hana::Foldable<T>, hana::Iterable<T>, hana::Searchable<T>, hana::Comparable<T>>;
static_assert(models_all<decltype(sample)> && models_all<dl::layout<"NHWC">>);

static_assert(hana::keys(sample) == hana::make_tuple(n, h, depth));
static_assert(hana::at_key(sample, n) == 2 && is_a<hana::integral_constant<std::int64_t, 4>>(hana::at_key(sample, h)));
static_assert(hana::contains(sample, depth) && !hana::contains(sample, hana::string_c<'C'>));
static_assert(hana::fold(sample, std::int64_t{1},
                         [](std::int64_t size, auto pair) { return size * hana::second(pair); }) == 40);
static_assert(hana::unpack(dl::layouts::HWC, [](auto... names) { return sizeof...(names); }) == 3);
static_assert(hana::first(hana::front(dl::shape<"7">{})) == hana::string_c<>);

// Equality is a constant wherever the types decide it.
static_assert(decltype(hana::equal(dl::shape<"H=4">{}, dl::shape<"H=4", int>{}))::value);
static_assert(!decltype(hana::equal(sample, dl::shape<"N=?, H=5, depth=5">{2}))::value);
static_assert(is_a<bool>(hana::equal(sample, dl::shape<"N=2, H=4, depth=5">{})));

static_assert(is_a<dl::shape<"N=?, H=4, depth=5">>(hana::to<dl::shape_tag>(hana::to_tuple(sample))));
static_assert(dl::to_shape(hana::to_map(sample)) == sample && hana::to_map(sample)[h] == hana::llong_c<4>);
static_assert(hana::to<dl::layout_tag>(hana::reverse(hana::to_tuple(dl::layouts::HWC))) == dl::layout<"CWH">{});
static_assert(is_a<dl::layout<"SEQ,">>(dl::to_layout(hana::make_tuple(hana::string_c<'S', 'E', 'Q'>))));

constexpr auto is_static = [](auto pair) { return hana::bool_c<hana::Constant<decltype(hana::second(pair))>::value>; };
constexpr auto static_part = hana::filter(hana::to_tuple(sample), is_static);
static_assert(is_a<dl::shape<"H=4, depth=5">>(dl::to_shape(static_part)));
static_assert(is_a<dl::shape<"depth=5, H=4", int>>(dl::to_shape<int>(hana::sort(static_part, [](auto a, auto b) {
  return hana::second(a) > hana::second(b);
}))));

/// The laws in Hana's documentation of Foldable, Iterable, Searchable and Comparable.
template <class T>
constexpr bool obeys_laws(const T& xs) {
  const auto list = hana::unpack(xs, hana::make_tuple);
  bool holds = hana::equal(hana::fold_left(xs, hana::make_tuple(), hana::append), list) &&
               hana::equal(hana::fold_right(xs, hana::make_tuple(), hana::flip(hana::prepend)), list) &&
               hana::length(xs) == hana::length(list) && hana::is_empty(xs) == hana::is_empty(list) &&
               hana::equal(xs, xs) && !hana::not_equal(xs, xs) &&
               hana::equal(hana::drop_front(xs, hana::size_c<0>), xs) &&
               hana::is_empty(hana::drop_front(xs, hana::size_c<9>));
  hana::for_each(hana::make_range(hana::size_c<0>, hana::length(xs)), [&](auto i) {
    holds =
        holds && hana::equal(hana::at(xs, i), list[i]) && hana::equal(hana::front(hana::drop_front(xs, i)), list[i]);
  });
  hana::for_each(hana::make_tuple(n, depth, hana::string_c<'Z'>), [&](auto key) {
    const auto is_key = hana::equal.to(key);
    holds = holds && hana::any_of(xs, is_key) == !hana::all_of(xs, hana::compose(hana::not_, is_key)) &&
            hana::any_of(xs, is_key) == !hana::none_of(xs, is_key) &&
            hana::contains(xs, key) == hana::any_of(xs, is_key) &&
            hana::equal(hana::find(xs, key), hana::find_if(xs, is_key)) &&
            hana::is_just(hana::find(xs, key)) == hana::contains(xs, key);
  });
  return holds && hana::all_of(hana::keys(xs), hana::partial(hana::contains, xs)) &&
         hana::is_nothing(hana::find_if(xs, hana::always(hana::false_c)));
}
}  // namespace

TEST_CASE("shapes and layouts obey Hana's laws") {
  CHECK(obeys_laws(sample));
  CHECK(obeys_laws(dl::shape<"">{}));
  CHECK(obeys_laws(dl::shape<"3, N=?", int>{4}));
  CHECK(obeys_laws(sample.layout()));
  CHECK(obeys_laws(dl::layout<"">{}));
}

TEST_CASE("Hana's equality is symmetric and transitive") {
  const auto all = hana::make_tuple(sample, dl::shape<"N=2, H=4, depth=5">{}, dl::shape<"N, H, depth">{2, 4, 5},
                                    dl::shape<"N, H, depth">{3, 4, 5}, dl::shape<"2, 4, 5">{});
  hana::for_each(hana::cartesian_product(hana::make_tuple(all, all)), hana::fuse([&](const auto& a, const auto& b) {
                   CHECK(static_cast<bool>(hana::equal(a, b)) == (dl::to_string(a) == dl::to_string(b)));
                 }));
}

TEST_CASE("a shape from a Hana list is checked like any other") {
  CHECK(RAISED(dl::to_shape(hana::make_tuple(hana::make_pair(n, -2)))) == "negative extent -2 at axis 0 of (N=-2)");
}

TEST_CASE("a shape is searched by key and iterated by pair, as the manual says") {
  CHECK(*hana::find_if(sample, hana::always(hana::true_c)) == hana::second(hana::front(sample)));
}

TEST_CASE("Hana compares mappings") {
  constexpr dl::mapping<"(M=2, K=3):(3, 1)"> rows;
  static_assert(decltype(boost::hana::equal(rows, dl::packed(rows.shape())))::value);
  static_assert(decltype(boost::hana::not_equal(rows, dl::column_major(rows.shape())))::value);
  CHECK(boost::hana::equal(rows, dl::mapping<"(M=?, K=3):(3, 1)">{2}));
  CHECK(!boost::hana::equal(dl::parse_mapping("(2, 3):(3, 1)"), rows));
}
