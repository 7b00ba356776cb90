#include <integrations/mdspan_checks.hpp>
#include <support/testing.hpp>

#if defined(__cpp_lib_mdspan)
namespace md = std;
#else
namespace md = std::experimental;
#endif

TEST_CASE("mdspan round trips keep static extents") { CHECK(mdspan_round_trips<dl::default_mdspan>()); }

TEST_CASE("a column-major mdspan gives static strides") {
  const int data[6] = {0, 1, 2, 3, 4, 5};
  const auto matrix = dl::from_mdspan<"MN">(
      md::mdspan<const int, md::extents<std::size_t, 2, std::dynamic_extent>, md::layout_left>{data, 3});
  static_assert(decltype(dl::stride<"M">(matrix))::value == 1 && decltype(dl::stride<"N">(matrix))::value == 2);
  CHECK(matrix(1, 2) == 5);
}

TEST_CASE("mdspan cannot hold a stride that is not positive") {
  int data[6]{};
  const dl::view row{data, dl::shape<"W=?">{6}};
  CHECK(RAISED(dl::to_mdspan(dl::slice<"W">(row, 5, 0, -1))) ==
        "to_mdspan: axis 0 of (W=5) has the stride -1, and mdspan needs positive ones");
  CHECK(fails_with(dl::try_to_mdspan(dl::broadcast_to(row, dl::shape<"2, 6">{})), dl::errc::needs_copy));
  CHECK(dl::to_mdspan(dl::broadcast_to(row, dl::shape<"1, 6">{})).stride(0) > 0);
}

TEST_CASE("from_mdspan checks what mdspan takes on trust") {
  const md::mdspan<int, md::dextents<int, 3>> empty{static_cast<int*>(nullptr), 0, 65536, 65536};
  CHECK(fails_with(dl::try_from_mdspan<"NHW">(empty), dl::errc::overflow));
  CHECK(outcome(dl::try_from_mdspan<"HW">(empty)) == "from_mdspan: layout HW has 2 dimensions but the mdspan has 3");
  CHECK(fails_with(dl::try_from_mdspan<"HHW">(empty), dl::errc::repeated_name));
}
