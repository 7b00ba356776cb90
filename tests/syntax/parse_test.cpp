#include <fstream>
#include <string>
#include <support/outlines.hpp>
#include <support/testing.hpp>

namespace {
/// A literal and `parse` read the text alike.
template <dl::fixed_string Text>
constexpr bool reads(std::string_view expected) {
  return dl::text<dl::shape<Text>> == expected && dl::to_string(dl::parse(Text)) == expected;
}

static_assert(reads<"">("()") && reads<" () ">("()") && reads<"7">("(7)") && reads<"0">("(0)"));
static_assert(reads<"N=?, H=224">("(N=?, H=224)") && reads<"N H = 224 3">("(N=?, H=224, 3)"));
static_assert(reads<"NHWC">("(N=?, H=?, W=?, C=?)") && reads<" HW\n">("(H=?, W=?)"));
static_assert(reads<"SEQ,">("(SEQ=?)") && reads<"SEQ=?">("(SEQ=?)") && reads<"(SEQ)">("(SEQ=?)") &&
              reads<"Seq">("(Seq=?)"));
static_assert(reads<"n=1, N=2, _x1=3, _, _=4">("(n=1, N=2, _x1=3, ?, 4)") &&
              reads<"None, Nones, N=None">("(?, Nones=?, N=?)"));
static_assert(reads<"?x4x5">("(?, 4, 5)") && reads<"2 x 3">("(2, 3)"));
static_assert(reads<"3, x=4">("(3, x=4)") && reads<"3 x=4 xs">("(3, x=4, xs=?)") && reads<"3, x">("(3, x=?)"));
static_assert(reads<"9223372036854775807, 0">("(9223372036854775807, 0)"));

// Formats that the tools document. printed_by_tools.txt has those that were taken from the tools themselves.
static_assert(reads<"torch.Size([8, 3, 224, 224])">("(8, 3, 224, 224)") && reads<"torch.Size([])">("()"));
static_assert(reads<"f32[8,128]">("(8, 128)") && reads<"float32[8,128]">("(8, 128)") && reads<"bool[]">("()"));
static_assert(reads<"(None, 224, 224, 3)">("(?, 224, 224, 3)") &&
              reads<"TensorShape([None, 224, 224, 3])">("(?, 224, 224, 3)"));
static_assert(reads<"['batch', 3, 'height', 'width']">("(batch=?, 3, height=?, width=?)"));
static_assert(reads<"[-1,3,224,224]">("(?, 3, 224, 224)") && reads<"float[N,3,224,224]">("(N=?, 3, 224, 224)"));
static_assert(reads<"tensor<?x3x224x224xf32>">("(?, 3, 224, 224)") && reads<"tensor<f32>">("()") &&
              reads<"memref<4x?xi8>">("(4, ?)"));
static_assert(reads<"1x3x224x224">("(1, 3, 224, 224)") && reads<"-1x3x416x416">("(?, 3, 416, 416)") &&
              reads<"0x5">("(0, 5)"));
static_assert(reads<"[?,3,224,224]">("(?, 3, 224, 224)") && reads<"{1, 3, 224, 224}">("(1, 3, 224, 224)"));
static_assert(reads<"(time: 12, lat: 180)">("(time=12, lat=180)") &&
              reads<"{'time': 12, 'lat': 180}">("(time=12, lat=180)"));
static_assert(reads<"[batch, seq, seq]">("(batch=?, seq=?, ?)") && reads<"(3,)">("(3)"));

// Words that are no names. With an extent, a comma, brackets or spaces, or in a list of names, they are.
static_assert(reads<"Nx3x224x224">("(N=?, 3, 224, 224)") && reads<"HxWxC">("(H=?, W=?, C=?)") &&
              reads<"1x3xHxW\n">("(1, 3, H=?, W=?)") && reads<"N×?×-1×1">("(N=?, ?, ?, 1)"));
static_assert(reads<"Nx3=?">("(Nx3=?)") && reads<"Nx3,">("(Nx3=?)") && reads<"[Nx3]">("(Nx3=?)") &&
              reads<"B x T">("(B=?, x=?, T=?)") && reads<"Max3">("(Max3=?)") && reads<"Nx">("(Nx=?)"));
static_assert(dl::layout<"HxW">::rank() == 1 && dl::layout<"(_1, _2)">::name(1) == "_2" &&
              dl::layout<"FLOAT">::rank() == 5);
static_assert(reads<"(_128,_64)">("(128, 64)") && reads<"_1">("(1)") && reads<"(_128=2, _1=?)">("(_128=2, _1=?)") &&
              reads<"_128,">("(_128=?)") && reads<"(_1a, _01)">("(_1a=?, _01=?)"));
static_assert(reads<"FLOAT, Nx3x224x224">("(N=?, 3, 224, 224)") && reads<"FLOAT,">("(FLOAT=?)") &&
              reads<"FLOAT, x=3">("(FLOAT=?, x=3)") && reads<"FLOAT, H, W">("(FLOAT=?, H=?, W=?)"));
static_assert(reads<"float[batch size,3]">("(?, 3)") && reads<"f32[N=2, 3 4]">("(N=2, 3, 4)") &&
              reads<"f32[2 x 3]">("(2, 3)") && reads<"f32[?x3x4]">("(?, 3, 4)") && reads<"f32[ N , x ]">("(N=?, x=?)"));
static_assert(reads<R"(['a.0', "it's", 'a\'b,', '', 'None', '3', 'n'])">("(?, ?, ?, ?, ?, ?, n=?)") &&
              reads<"[‘batch size’, 3]">("(?, 3)"));
static_assert(reads<"input:32x3x244x244">("(32, 3, 244, 244)") && reads<"'input_1:0':-1x3">("(?, 3)") &&
              reads<"input.1:1x3">("(1, 3)") && reads<"0: 1x3 \r\n">("(1, 3)") && reads<"input:32">("(input=32)"));
static_assert(reads<"NCHW16c,">("(NCHW16c=?)") && reads<"NCHW16c=2">("(NCHW16c=2)"));

// As people save it: a byte-order mark, CR LF, tabs, no-break spaces, X and the times sign, a real minus, curly quotes.
static_assert(reads<"\xEF\xBB\xBFNHW\r\n">("(N=?, H=?, W=?)") && reads<"2,\t3,\r\n">("(2, 3)"));
static_assert(reads<"[2,\xC2\xA0"
                    "3\xE2\x80\xAF]">("(2, 3)") &&
              reads<"2X3 \xC3\x97 4">("(2, 3, 4)"));
static_assert(reads<"[\xE2\x80\x98n\xE2\x80\x99, \xE2\x80\x9Cm\xE2\x80\x9D, \xE2\x88\x92"
                    "1]">("(n=?, m=?, ?)"));

std::string parsed(std::string_view text) { return outcome(dl::try_parse(text)); }
}  // namespace

TEST_CASE("parse reads what real tools printed") {
  std::ifstream file{DIMLIT_TESTS_FOLDER "/syntax/printed_by_tools.txt"};
  int count = 0;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with('#')) continue;
    const std::string text = line.substr(0, line.find('\t'));
    CAPTURE(text);
    CHECK((dl::try_parse(text) ? parsed(text) : "refused") == line.substr(line.find('\t') + 1));
    CHECK(outline_agrees_with_parser(text));
    ++count;
  }
  CHECK(count > 200);
}

TEST_CASE("text with no one meaning gets its column and cause") {
  const auto check = [](std::string_view text, std::string_view before, std::string_view after = "") {
    CHECK(parsed(text) == std::string{before} + " of \"" + std::string{text} + "\"" + std::string{after});
  };
  check("tensor<*xf32>", "found '*' at column 8", ", which leaves the rank unknown");
  check("<unknown>", "found '<unknown>' at column 1", ", which leaves the rank unknown");
  check("TensorShape(None)", "found 'TensorShape(None)' at column 1", ", which leaves the rank unknown");
  check("[...]", "found '...' at column 2", ", which leaves the rank unknown");
  check("[1..10,3]", "found a range at '.' at column 3", "; write ? if it varies");
  check("3.5", "expected a whole number in digits but found '.' at column 2");
  check("1e3", "expected a whole number in digits but found 'e' at column 2");
  check("1,024", "leading zero in '024' at column 3", "; write numbers without padding or grouping");
  check("224x", "expected an extent but found the end at column 5");
  check("2x3, 4", "expected the separator used before but found ',' at column 4");
  check("(2, 3", "expected ')' but found the end at column 6");
  check("(2, 3]", "expected ',' or the closing bracket but found ']' at column 6");
  check("2, 3)", "expected ',' or the end but found ')' at column 5");
  check("[[2]]", "expected a name or an extent but found '[' at column 2");
  check("2,,3", "expected a name or an extent but found ',' at column 3");
  check("(2, 3) float", "expected the end of the text but found 'f' at column 8");
  check("tensor<Nx3xf32>", "expected an extent or an element type but found 'Nx3xf32' at column 8");
  check("tensor<2xf32x3>", "expected an extent or an element type but found 'f32x3' at column 10");
  check("N[3]", "expected ',' or the end but found '[' at column 2");
  check("('batch size')", "expected the closing quote but found ' ' at column 8", "; a name is an identifier");
  check("['batch size]", "expected the closing quote but found the end at column 14");
  check("float[]", "found 'float[]' at column 1", ", which leaves the rank unknown");
  check("FLOAT", "found 'FLOAT' at column 1", ", which leaves the rank unknown");
  check("FLOAT, max_lenx3", "found 'x' at column 10",
        ", which may part two dimensions or belong to a name; use onnx.printer.to_text");
  check("float[1.5]", "expected a whole number in digits but found '.' at column 8");
  check("a:2x3,b:4x5", "expected ',' or the end but found 'x' at column 4");
  check("N=2x3", "expected ',' or the end but found 'x' at column 4");
  check("Nx03", "leading zero in '03' at column 3", "; write numbers without padding or grouping");
  check("[2, -2]", "negative extent '-2' at column 5", "; only -1 means unknown");
  check("(ERR, 4)", "found 'ERR' at column 2", ", which stands for an extent that could not be printed");
  check("ERR", "found 'ERR' at column 1", ", which stands for an extent that could not be printed");
  check("(seq, seq)", "repeated name 'seq' at column 7");
  check("[a=2, a=2]", "repeated name 'a' at column 7");
  check(
      "2\xC3\x97"
      "3\xC3\x97y",
      "expected an extent but found 'y' at column 5");
  check("9223372036854775808", "too large a number '9223372036854775808' at column 1",
        "; the limit is 9223372036854775807");
  check("H=4294967296, W=4294967296", "too many elements with 'W=4294967296' at column 15",
        "; the index type's limit is 9223372036854775807");
  CHECK(fails_with(dl::try_parse("18446744073709551617"), dl::errc::overflow));
  CHECK(RAISED(dl::parse("None=3")).starts_with("expected ',' or the end but found '='"));
}

TEST_CASE("a format tag is no name, unless a comma says so") {
  for (const std::string tag : {"NCHW16c", "nChw16c", "OIhw4i16o4i", "gOIhw8i8o", "aBcd16b", "NCHW4n8c", "NC4cHW",
                                "NC4HW4", "NCHW4", "HWC8", "NC1HWC0"}) {
    CAPTURE(tag);
    CHECK(parsed(" " + tag + "\n").starts_with("found the format tag '" + tag + "' at column 2"));
    CHECK(fails_with(dl::try_relayout(dl::shape<"N=1, C=1">{}, tag), dl::errc::syntax));
    CHECK(dl::to_string(dl::dyn_layout{tag + ","}) == tag + ",");
  }
  for (const char* name : {"conv2d", "Conv2d", "Dense2d", "Dim2d", "Depth3d", "FC1", "H2", "img2col", "Seq2seq"}) {
    CHECK(dl::parse(name).name(0) == name);
  }
}

TEST_CASE("a message that quotes input is one line") {
  CHECK(parsed("2,\n\x1B[0m\xFF\\") ==
        R"(expected a name or an extent but found '\x1b' at column 4 of "2,\x0a\x1b[0m\xff\\")");
  CHECK(parsed("%s%n{}") == "expected a name or an extent but found '%' at column 1 of \"%s%n{}\"");
  CHECK(parsed(std::string{'\xE2', '\x80', '\xAE'}) ==
        R"(expected a name or an extent but found '\xe2\x80\xae' at column 1 of "\xe2\x80\xae")");
  CHECK(parsed(std::string{"2\0003", 3}) == R"(expected ',' or the end but found '\x00' at column 2 of "2\x003")");
  CHECK(parsed(std::string(1000, ' ') + "$" + std::string(1000, ' ')) ==
        "expected a name or an extent but found '$' at column 1001 of \"..." + std::string(40, ' ') + "$" +
            std::string(39, ' ') + "...\"");
}

TEST_CASE("the limits of text") {
  for (const std::size_t size : {30U, 31U}) CHECK(dl::parse(std::string(size, 'n')).name(0).size() == size);
  CHECK(parsed(std::string(32, 'n')).ends_with("; the limit is 31"));

  std::string ones;
  for (std::size_t rank = 1; rank <= 65; ++rank) {
    ones += "1,";
    CHECK((rank <= 16 ? dl::parse(ones).rank() == rank : parsed(ones).ends_with("; the limit is 16")));
    CHECK((rank <= 64 ? dl::parse<64>(ones).rank() == rank
                      : outcome(dl::try_parse<64>(ones)).ends_with("; the limit is 64")));
  }

  for (const std::size_t size : {4095U, 4096U}) CHECK(parsed(std::string(size - 1, ' ') + "7") == "(7)");
  CHECK(parsed(std::string(4096, ' ') + "7").ends_with("...\" is too long; the limit is 4096 bytes"));
  CHECK(fails_with(dl::try_parse(std::string(1'000'000, '[')), dl::errc::limit_exceeded));
  CHECK(fails_with(dl::try_parse(std::string(4096, '[')), dl::errc::syntax));

  // There is no NUL, so under AddressSanitizer this shows that a C string is measured only as far as the limit.
  const std::vector<char> unending(4097, '1');
  CHECK(fails_with(dl::try_parse(unending.data()), dl::errc::limit_exceeded));
}
