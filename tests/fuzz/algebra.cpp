#include <mappings/laws.hpp>

#include "mapping_properties.hpp"

namespace {
dl::dyn_mapping draw(input& in) {
  const char* const forms[] = {"?:?",
                               "(?,?):(?,?)",
                               "(A=(?,?),B=?):((?,?),?)",
                               "(?,(?,?),?):(?,(?,?),?)",
                               "((?,?)[:?],?):((?,?),?)",
                               "Sw<1,1,2> o ? o (?,?):(?,?)",
                               "Sw<2,0,-2> o (?,(?,?)[:?]):(?,(?,?))",
                               "():()"};
  const std::string_view form = forms[in.below(8)];
  std::vector<std::int64_t> numbers(static_cast<std::size_t>(std::ranges::count(form, '?')));
  for (std::int64_t& number : numbers) number = in.below(4) == 0 ? in.integer() : in.below(9);
  return dl::try_parse_mapping(form, numbers).value_or(dl::mapping<"(4,6):(6,1)">{});
}

bool is_small(const dl::dyn_mapping& m) { return m.size() > 0 && m.size() < 600 && m.required_span_size() < 600; }
}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  input in{data, size};
  laws::call call{laws::operations[in.below(12)], draw(in), {draw(in)}, in.below(3) == 0, in.integer()};
  if (call.by_axis && in.below(2) == 0) call.b.push_back(draw(in));
  const auto answer = call.run();
  require_sound(answer);
  // The law of a product is of the modes under a swizzle.
  const bool has_law = !call.operation.ends_with("product") || dl::to_string(call.a).view()[0] != 'S';
  if (answer && has_law && is_small(call.a) && std::ranges::all_of(call.b, is_small) && answer->size() < 5000 &&
      call.size < 600) {
    REQUIRE(call.is_obeyed_by(*answer));
  }
  require_sound(dl::try_swizzle<2, 1, 3>(call.a));
  if (call.a.size() < 5000 && call.b[0].size() < 5000) {
    REQUIRE(dl::equivalent(call.a, call.b[0]) == (laws::offsets_of(call.a) == laws::offsets_of(call.b[0])));
    if (const auto passes = dl::try_bank_conflicts(call.a, in.integer(), in.integer()); !passes)
      require_one_line(passes.error());
    require_sound(dl::try_conflict_free<4, 2>(call.a, call.b[0]));
  }
  return 0;
}
