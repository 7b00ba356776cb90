#pragma once
#include <boost/hana/concept/foldable.hpp>
#include <boost/hana/first.hpp>
#include <boost/hana/pair.hpp>
#include <boost/hana/second.hpp>
#include <boost/hana/string.hpp>
#include <boost/hana/unpack.hpp>
#include <dimlit/shape.hpp>

namespace dimlit {
namespace detail {
/// Text for the parser, which then checks a Hana list as it would a literal.
struct hana_text {
  fixed_string<max_text_size> whole;
  error fault{no_error};

  constexpr void put(text_ref more) noexcept { append_text(whole, more.data, more.size); }

  template <char... Name>
  constexpr void add(boost::hana::string<Name...> /*key*/, std::int64_t extent, bool has_extent) noexcept {
    const char name[] = {Name..., '\0'};
    if (sizeof...(Name) != 0 && (!starts_name(name[0]) || !(continues_name(Name) && ...))) {
      fault = say(error{errc::syntax})
              << "the key " << quoted{{name, sizeof...(Name)}}
              << " is no name; a name has only letters, digits and underscores, and no digit first";
    }
    put(sizeof...(Name) == 0 ? text_ref{"_"} : text_ref{name, sizeof...(Name)});
    if (has_extent && extent != dynamic) put(message("=", extent));
    put(",");
  }
};

template <class Source>
[[nodiscard]] constexpr auto hana_literal() noexcept {
  constexpr auto whole = Source::spell().whole;
  return piece_at<whole.size()>(whole.data());
}

template <class Source>
constexpr error wrong_hana_key() {
  return Source::spell().fault;
}

template <class... Keys>
struct hana_keys {
  static constexpr hana_text spell() noexcept {
    hana_text text;
    (text.add(Keys{}, dynamic, false), ...);
    return text;
  }
};

template <class... Pairs>
struct hana_pairs {
  static constexpr hana_text spell() noexcept {
    hana_text text;
    (text.add(std::remove_cvref_t<decltype(boost::hana::first(std::declval<Pairs>()))>{},
              static_value<std::remove_cvref_t<decltype(boost::hana::second(std::declval<Pairs>()))>>, true),
     ...);
    return text;
  }
};

template <template <class...> class List>
struct listing {
  template <class... Element>
  constexpr List<Element...> operator()(const Element&... /*element*/) const noexcept {
    return {};
  }
};
}  // namespace detail

/// The shape of a Hana list or map of (name, extent) pairs. An empty name is none; a constant extent is static.
template <detail::integer Index = std::int64_t, class Pairs>
  requires(boost::hana::Foldable<Pairs>::value)
[[nodiscard]] constexpr auto to_shape([[maybe_unused]] const Pairs& pairs) {
  using source = decltype(boost::hana::unpack(pairs, detail::listing<detail::hana_pairs>{}));
  if constexpr (source::spell().fault.code() != detail::no_error) {
    return refuse(detail::mistake<detail::wrong_hana_key<source>>);
  } else {
    return boost::hana::unpack(pairs, [](const auto&... pair) {
      return shape<detail::hana_literal<source>(), Index>{boost::hana::second(pair)...};
    });
  }
}

/// The layout of a Hana list of names.
template <class Names>
  requires(boost::hana::Foldable<Names>::value)
[[nodiscard]] constexpr auto to_layout([[maybe_unused]] const Names& names) {
  using source = decltype(boost::hana::unpack(names, detail::listing<detail::hana_keys>{}));
  if constexpr (source::spell().fault.code() != detail::no_error) {
    return refuse(detail::mistake<detail::wrong_hana_key<source>>);
  } else {
    return layout<detail::hana_literal<source>()>{};
  }
}
}  // namespace dimlit
