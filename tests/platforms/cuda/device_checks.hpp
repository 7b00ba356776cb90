#pragma once
#include <dimlit/algebra.hpp>
#include <dimlit/symbolic.hpp>
#include <support/append.hpp>

// What must work in device code, for CUDA and HIP alike.
namespace dl = dimlit;

using Image = dl::shape<"N=?, H=4, W=5, C=3">;

// Compiled for the host and for the device, which must agree on what a kernel's argument holds.
static_assert(sizeof(Image) == 8 && sizeof(dl::packed_view<int, Image>) == 16);
static_assert(sizeof(dl::packed_view<int, dl::shape<"2, 3">>) == 8 && sizeof(dl::dyn_shape) == 648);

struct report {
  int failed_line;
  dl::fixed_string<100> text;
};

struct doubled {
  static constexpr const char* name = "doubled";

  static constexpr void apply(dl::rule_builder& rule, dl::rule_operand s) {
    rule.append("D", rule.multiply(rule.at(s, -1), 2));
  }
};

#define EXPECT(...) \
  if (!(__VA_ARGS__) && out->failed_line == 0) out->failed_line = __LINE__

/// `image` is (N=2, H=4, W=5, C=3), and `pixels` counts up from 0 in that shape.
template <class Static, class View>
__global__ void use_shapes(Image image, dl::shape<"rows=?, cols=7", int> plane, View pixels, dl::dyn_shape loose,
                           report* out) {
  EXPECT(image["N"] == 2 && image["W"] == 5 && image[image["N"]] == 5 && image.size() == 120 &&
         dl::get<"C">(image) == 3);
  EXPECT(Static{}.size() == 6 && Static{}["K"] == 3 && plane["cols"] == 7 && plane.at("rows") == 6);
  EXPECT(image.name(image["N"])[0] == 'W' && plane.name(0).size() == 4 && image.contains("C") && !image.find("D"));
  EXPECT(dl::permute<"CNHW">(image)[1] == 2 && dl::to_string(dl::permute<"CNHW">(image)) == "(C=3, N=2, H=4, W=5)");
  constexpr auto type_text = dl::text<Image>;
  EXPECT(dl::to_string<dl::styles::mlir>(plane) == "6x7" && type_text == "(N=?, H=4, W=5, C=3)");
  EXPECT(dl::to_string(Static{}) == "(M=2, K=3)" && dl::to_string(image.layout()) == "NHWC");
  EXPECT(loose["depth"] == 9 && dl::permute(loose, "depth, B")[0] == 9 && dl::to_string(loose) == "(B=?, depth=9)");
  EXPECT(dl::matmul(image, dl::shape<"K=?, F=8">{image["N"] + 1})["F"] == 8 && !dl::try_make<Image>(-image["N"]));
  EXPECT(pixels(1, 2, 3, 1) == 100 && pixels(dl::at<"C">(1), dl::at<"W">(3), dl::at<"H">(2), dl::at<"N">(1)) == 100);
  EXPECT(dl::permute<"CHWN">(pixels)(1, 2, 3, 1) == 100 && dl::slice<"H">(pixels, 2, 4)(1, 0, 3, 1) == 100);
  EXPECT(dl::tile<"W=2">(pixels, 1)(1, 2, 1, 1) == 100 &&
         dl::rearrange<"N H W C -> N (H W) C">(pixels)(1, 13, 1) == 100);
  EXPECT(dl::blocked<"C", 2>(image)(1, 2, 3, 2) == 80 + 40 + 12 + 2);
  EXPECT(dl::tagged<"nhwC2c">(image).flat(1) == 80 &&
         dl::mapping<"Sw<1,3,3> o (?, 16):(16, 1)">{image["N"] * 4}(7, 15) == 119);
  EXPECT(dl::logical_divide(pixels, dl::by_axis(dl::mapping<"2:1">{}, dl::mapping<"2:2">{}))(1, 1, 3, 1) == 100);
  dl::array<int, dl::shape<"W=5, C=3">> row{};
  dl::copy(pixels[1][dl::at<"H">(2)], row);
  EXPECT(row(3, 1) == 100 && dl::partition<"C=3">(row, image["N"] - 1)(3, 0) == 100);
  const dl::symbolic<"S=seq, T=seq + 1"> square{dl::at<"seq">(image["N"])};
  EXPECT(dl::concat<"T">(square, square)["T"] == 6 && !dl::try_split<"T", 2>(square));
  EXPECT(dl::match<"*batch n+2 c">(image)["n"] == 3);
  EXPECT(dl::apply_rule<doubled>(square)["D"] == 6 && dl::apply_rule<doubled>(loose)["D"] == 18);
  int sum = 0;
  dl::for_each_index(image, [&](auto index) { sum += pixels(index); });
  EXPECT(sum == 119 * 120 / 2);
  append_text(out->text, dl::try_broadcast(image, dl::shape<"?">{image["N"]}).error().message());
}
