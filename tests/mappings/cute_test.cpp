// CuTe 4.3.5's answers, from record_cute.py. Wherever one obeys the law, ours must be the same.
#include <fstream>
#include <map>
#include <sstream>
#include <support/testing.hpp>

#include "laws.hpp"

namespace {
std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream in{text};
  for (std::string part; std::getline(in, part, separator);) parts.push_back(part);
  return parts;
}

laws::call read_call(const std::vector<std::string>& fields) {
  laws::call call{fields[0], dl::parse_mapping(fields[1]), {}};
  if (call.operation == "complement") {
    call.size = std::stoi(fields[2].substr(1));
  } else if (fields.size() == 6) {
    // A tuple of tilers prints as (_4:_1,_8:_1).
    const std::string& second = fields[2];
    call.by_axis = second[0] == '(' && second.find("):") == std::string::npos;
    for (const std::string& text :
         call.by_axis ? split(second.substr(1, second.size() - 2), ',') : std::vector{second}) {
      call.b.push_back(dl::parse_mapping(text));
    }
  }
  return call;
}
}  // namespace

TEST_CASE("the algebra agrees with CuTe wherever CuTe is right") {
  std::ifstream file{DIMLIT_TESTS_FOLDER "/mappings/cute_cases.txt"};
  std::map<std::string, int> lawful;
  int unlawful = 0;
  for (std::string line; std::getline(file, line);) {
    CAPTURE(line);
    const std::vector<std::string> fields = split(line, '|');
    const laws::call call = read_call(fields);
    const dl::dyn_mapping theirs = dl::parse_mapping(fields.end()[-3]);
    std::int64_t sum = 0;
    for (std::int64_t i = 0; i != theirs.size(); ++i) sum += (i + 1) * theirs.flat(i);
    REQUIRE(sum == std::stoll(fields.back()));
    const auto ours = call.run();
    const bool is_swizzled_product = fields[1][0] == 'S' && call.operation.ends_with("product");
    if (!is_swizzled_product && !call.is_obeyed_by(theirs)) {
      ++unlawful;
      CHECK((!ours || call.is_obeyed_by(*ours)));
      continue;
    }
    ++lawful[call.operation];
    CAPTURE(ours);
    CHECK(ours);
    // Of two modes with one stride, CuTe's right inverse may take the shorter.
    if (!ours || (call.operation == "right_inverse" && ours->size() > theirs.size())) continue;
    CHECK(laws::offsets_of(*ours) == laws::offsets_of(theirs));
    // Where CuTe cuts the one mode of an operand, it makes a dimension of each part. The law says to keep `b`'s.
    const bool is_cut = call.operation == "compose" && !call.by_axis && fields[2][0] != '(';
    CHECK(ours->shape() == (is_cut ? call.b[0].shape() : dl::parse(fields.end()[-2])));
  }
  for (const std::string& operation : laws::operations) CHECK(lawful[operation] > 30);
  CHECK(unlawful > 100);
}
