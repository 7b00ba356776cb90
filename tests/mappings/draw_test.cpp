// The manual's pictures show what succeeds; see pictures.py.
#include <dimlit/draw.hpp>
#include <support/testing.hpp>

TEST_CASE("a picture has one row for one dimension, and room for signs") {
  CHECK(dl::draw(dl::mapping<"3:-6">{}) == "3:-6\n      0   1   2\n  +------------\n0 |   0  -6 -12\n");
  // Offset -1 of 4 bytes is the last word before the first bank.
  CHECK(dl::draw_banks(dl::mapping<"2:-1">{}, 4).find(">b31<") != std::string::npos);
  CHECK(dl::draw_banks(dl::mapping<"Sw<1,0,1> o 4:1">{}, 4).find(">Sw&lt;1,0,1&gt; o 0 o 4:1<") != std::string::npos);
}

TEST_CASE("what cannot be drawn is refused") {
  CHECK(RAISED(dl::draw(dl::mapping<"(2,2,2):(1,2,4)">{})) ==
        "draw: (2, 2, 2) has 3 dimensions, but a picture has 1 or 2");
  CHECK(RAISED(dl::draw(dl::mapping<"0:1">{})) == "draw: (0) has no elements");
  CHECK(fails_with(dl::try_draw(dl::mapping<"1000000000:1">{}), dl::errc::limit_exceeded));
  CHECK(RAISED(dl::draw_banks(dl::mapping<"4:1">{}, 0)) ==
        "draw_banks: the size of an element is 0 but must be at least 1");
  CHECK(RAISED(dl::draw_threads(dl::shape<"2, 2">{}, dl::mapping<"3:2">{})) ==
        "draw_threads: 3:2 reaches the index 4 of (2, 2)");
  CHECK(fails_with(dl::try_draw_threads(dl::parse("?, 2"), dl::mapping<"2:1">{}), dl::errc::unknown_extent));
}
