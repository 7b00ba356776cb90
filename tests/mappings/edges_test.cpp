// The algebra and the text of mappings, at their edges.
#include <bitset>
#include <dimlit/algebra.hpp>
#include <support/counter.hpp>
#include <support/testing.hpp>

namespace {
dl::dyn_mapping read(const char* text) { return dl::parse_mapping(text); }
}  // namespace

TEST_CASE("a tiler must not overlap itself") {
  CHECK(outcome(dl::try_zipped_divide(read("6:1"), read("(2,2):(1,1)"))) ==
        "zipped_divide: the tiler (2, 2):(1, 1) overlaps itself");
  CHECK(!dl::try_logical_divide(read("12:1"), read("(3,2):(1,2)")));
}

TEST_CASE("an empty view composes with nothing that has elements") {
  const dl::view none{counter{}, read("0:1")};
  CHECK(fails_with(dl::try_compose(none, read("Sw<1,0,1> o 4:1")), dl::errc::out_of_bounds));
  CHECK(!dl::try_compose(read("(6, 0):(1, 6)"), dl::by_axis(5)));
  CHECK(dl::compose(read("4:4"), read("4611686018427387904 o 0:1")).size() == 0);
  static_assert(!dl::try_compose(dl::mapping<"0:1">{}, dl::mapping<"Sw<1,0,1> o 4:1">{}));
}

TEST_CASE("swizzles and origins pass through compose and the inverses") {
  CHECK(dl::compose(read("(8,8):(8,1)"), read("Sw<2,0,-3> o (8,8):(8,1)")) == read("Sw<2,0,3> o (8,8):(1,8)"));
  CHECK(dl::compose(read("Sw<1,0,1> o 4:1"), read("Sw<1,0,1> o 4:1")) == read("4:1"));
  CHECK(dl::compose(read("(8,8):(9,1)"), read("10 o (2,2):(1,8)")) == read("19 o (2,2):(9,1)"));
  CHECK(dl::left_inverse(read("Sw<1,0,2> o (4,4):(1,4)")) == read("Sw<1,0,2> o 16:1"));
  static_assert(dl::right_inverse(dl::mapping<"Sw<1,0,2> o (4,4):(1,4)">{}) == dl::mapping<"Sw<1,0,2> o 16:1">{});
  constexpr dl::mapping<"Sw<3,3,3> o (128,64):(64,1)"> tile;
  constexpr auto back = dl::left_inverse(tile);
  for (int i = 0; i < 128 * 64; i += 37) REQUIRE(back.flat(tile.flat(i)) == i);
}

TEST_CASE("left_inverse takes a mapping whose lanes repeat") {
  const dl::dyn_mapping m = read("(2,4):(0,1)");
  CHECK(dl::left_inverse(m) == read("4:2"));
}

TEST_CASE("a vector must be one that can be loaded") {
  CHECK(
      outcome(dl::try_bank_conflicts(read("(8,4):(4,33)"), 4, 4)) ==
      "bank_conflicts: the vector of 4 at offset 33 of (8, 4):(4, 33) is not aligned, so it cannot be loaded at once");
  CHECK(outcome(dl::try_bank_conflicts(read("Sw<1,0,5> o 32:4"), 4, 4)).find("at offset 33 ") != std::string::npos);
  CHECK(outcome(dl::try_bank_conflicts(read("Sw<1,0,-1> o 8:4"), 4, 4)).find("split") != std::string::npos);
  CHECK(dl::bank_conflicts(read("Sw<1,0,5> o 8:4"), 4, 4) == 0);
  CHECK(outcome(dl::try_conflict_free<2, 8>(read("(4,16):(36,1)"), read("(4,2):(1,32)"))).find("at offset 36 ") !=
        std::string::npos);
  // Three loads of 4 bytes, in each of which every eighth thread has the same bank.
  CHECK(dl::bank_conflicts(read("32:4"), 4, 3) == 3);
  CHECK(dl::bank_conflicts(read("32:1"), 12) == 0);
}

TEST_CASE("conflict_free answers for a large tile within a compiler's limits") {
  constexpr dl::mapping<"(128, 128):(1, 128)"> by_columns;
  constexpr dl::mapping<"(128, 128):(128, 1)"> by_rows;
  constexpr auto freed = dl::conflict_free<4>(dl::mapping<"(128, 128):(132, 1)">{}, by_columns, by_rows);
  for (int line = 0; line != 128 * 4; ++line) {
    std::bitset<32> down;
    std::bitset<32> across;
    for (int i = line % 4 * 32; i != line % 4 * 32 + 32; ++i) {
      down.set(static_cast<std::size_t>(freed(i, line / 4) % 32));
      across.set(static_cast<std::size_t>(freed(line / 4, i) % 32));
    }
    REQUIRE((down.all() && across.all()));
  }
  static_assert(fails_with(dl::try_conflict_free<4>(dl::mapping<"(128, 128):(134, 1)">{}, by_columns, by_rows,
                                                    dl::mapping<"(32, 4):(4, 1)">{}),
                           dl::errc::no_match));
}

TEST_CASE("a stride that is never used need not fit a cast") {
  const dl::view wide{counter{}, dl::strided(dl::shape<"?, ?, ?">{1, 2, 64}, std::int64_t{1} << 32, 64, 1)};
  using narrow = dl::strided_view<dl::through<counter>, dl::shape<"?, ?, ?", int>>;
  CHECK(dl::cast<narrow>(wide)(0, 1, 5) == 69);
  CHECK(dl::cast<narrow>(dl::dyn_view{wide})(0, 1, 5) == 69);
  const dl::view used{counter{}, dl::strided(dl::shape<"?, ?, ?">{2, 2, 64}, std::int64_t{1} << 32, 64, 1)};
  CHECK(fails_with(dl::try_cast<narrow>(used), dl::errc::overflow));
}

TEST_CASE("a run-time view is tiled and sliced as a typed one is") {
  const dl::dyn_view d{counter{}, dl::shape<"M=8, K=8">{}};
  CHECK((dl::tile<"M=2, K=2">(d, 1, 3)(0, 0) == 22 && dl::whole_tile<"M=2, K=2">(d, 1, 3)(0, 0) == 22));
  CHECK(dl::tile<"M=2, K=2">(dl::permute(d, "KM"), 1, 3)(0, 0) == 22);
  CHECK(fails_with(dl::try_tile<"M=2, K=2">(d, 1, 99), dl::errc::out_of_bounds));
  CHECK(fails_with(dl::try_tile<"M=2, K=2">(d, 1), dl::errc::rank_mismatch));
  const dl::dyn_view none{counter{}, read("(H=(2,7), W=0):((1,4),14)")};
  CHECK(dl::slice(none, "H", 1, 14, 3).shape() == dl::shape<"H=5, W=0">{});
  CHECK(dl::slice<"H", 1, 14, 3>(none).shape() == dl::shape<"H=5, W=0">{});
}

TEST_CASE("tensors read as CuTe prints them") {
  CHECK(read("gmem_ptr[32b](0x1000) o (10,8):(8,_1)") == read("(10,8):(8,1)"));
  CHECK(read("ptr[32b](0x7ffc0a4b) o 4:1") == read("4:1"));
  CHECK(dl::parse_mapping("Tensor<0x1000@gmem o (?,8,8):(64,8,1)>", {3}) == read("(3,8,8):(64,8,1)"));
  CHECK(read("Sw<1,4,3>_smem_ptr[16b](0x1000) o ((_8,_2),(_16,_1)):((_16,_128),(_1,_0))")(4, 0) == 72);
  CHECK(fails_with(dl::try_parse_mapping("Sw<1,4,3>_smem_ptr[16b](0x1080) o 128:1"), dl::errc::invalid_argument));
  CHECK(read("Sw<3,3,3> o M_0|(144&432)=144 o (_2,_16):(_64,_1)") == read("Sw<3,3,3> o 144 o (2,16):(64,1)"));
  CHECK((read("M_0=4:1").shape().name(0) == "M_0" && !dl::try_parse_mapping("Sw<1,0,1>_8:1")));
  CHECK(dl::parse_mapping("(?{div=16}):(?{i64 div=2})", {32, 8}) == read("(32):(8)"));
  CHECK(outcome(dl::try_parse_mapping("(?{div=16}):(8)", {24})) == "mapping: 24 is given for ?{div=16}");
  CHECK(outcome(dl::try_parse_mapping("(_16,_8):(_1@0,_1@1)")).find("'_1@0' at column 11") != std::string::npos);
}

TEST_CASE("layouts read as XLA prints them") {
  CHECK(dl::parse("s32[10,6]{1,0}") == dl::dyn_shape{10, 6});
  static_assert(dl::shape<"s32[10,6]{1,0:T(8,128)}">{} == dl::shape<"10, 6">{});
  CHECK(dl::parse("f32[2, 3][3, 1]cuda:0") == dl::dyn_shape{2, 3});
  CHECK((!dl::try_parse("float[3][4]") && !dl::try_parse("s32[10,6]{1,0")));
  CHECK(read("s32[10,6]{1,0}") == read("(10,6):(6,1)"));
  CHECK(read("s32[10,6]{0,1}") == read("(10,6):(1,10)"));
  constexpr dl::mapping<"s32[10,6]{1,0:T(8,128)}"> tiled;
  static_assert(tiled.required_span_size() == 2048 && tiled(9, 5) == 1157 && tiled.size() == 60);
  // A tile splits the innermost dimensions, and moves its own parts to the end. These are the places that NumPy's
  // reshape and transpose give the elements.
  CHECK(read("f32[3,5]{1,0:T(2,2)}")(2, 3) == 17);
  const dl::dyn_mapping twice = read("bf16[4,8]{1,0:T(2,4)(2,1)S(1)}");
  CHECK((twice(1, 0) == 1 && twice(0, 1) == 2 && twice(0, 4) == 8 && twice(2, 0) == 16));
  for (const char* const wrong : {"s32[2,3]{1,1}", "s32[2,3]{0}", "s32[2]{0:T(2,2)}", "s32[2]{0:T(0)}", "s32[<=2]"}) {
    CHECK(!dl::try_parse_mapping(wrong));
  }
}
