#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/algebra/swizzle.hpp>
#include <dimlit/mappings/text/read_mapping.hpp>
#include <dimlit/shapes/literals.hpp>

namespace dimlit {
namespace detail {
template <class Mapping>
inline constexpr mapping_ref fixed_value<pattern_of<Mapping>> = fixed_value<Mapping>;

/// Hands out the numbers for a mapping's `?`s, in the order of its text.
template <class Number, class Nth>
struct given_numbers {
  rule_context<Number>& context;
  Nth nth;
  std::size_t taken = 0;

  constexpr Number stride(std::int64_t written, std::int64_t multiple = 1) noexcept {
    if (written != dynamic) return written;
    Number value = context.value(nth(taken++));
    if (!context.at_least(value, -INT64_MAX)) {
      context.fail(errc::invalid_argument) << "a mapping needs every number, but was given a ?";
      return 0;
    }
    if (multiple != 1 && !context.divides(context.magnitude(value), multiple)) {
      context.fail(errc::not_divisible) << value << " is given for ?{div=" << multiple << "}";
    }
    return value;
  }

  constexpr Number extent(std::int64_t written, std::int64_t multiple = 1) noexcept {
    if (written >= 0) return written;
    Number value = stride(dynamic, multiple);
    if (context.at_least(value, 0)) return value;
    context.fail(errc::negative_extent) << "negative extent " << value;
    return 0;
  }
};

/// Builds and checks a mapping that is written with `?`s, given `count` numbers for them.
template <class Number, class Nth>
constexpr void push_written(short_list<Number>& out, const mapping_ref& written, std::size_t count, Nth nth) noexcept {
  rule_context<Number>& context = out.context;
  std::size_t wanted = written.origin == dynamic ? 1 : 0;
  for (const mode* next = written.modes; next != written.modes + written.mode_count; ++next) {
    wanted += (next->extent < 0 ? 1U : 0U) + (next->stride == dynamic ? 1U : 0U) +
              (next->is_padded && written.extents[next->axis] < 0 ? 1U : 0U);
  }
  if (wanted != count) {
    context.fail(count == 0 ? errc::unknown_extent : errc::rank_mismatch)
        << with_modes{written} << " takes " << counted{wanted, "number"} << " but got " << count;
    return;
  }
  given_numbers<Number, Nth> given{context, nth};
  out.names = &written;
  out.swizzle = written.swizzle;
  out.origin = given.stride(written.origin, written.origin_multiple);
  for (const mode* next = written.modes; next != written.modes + written.mode_count; ++next) {
    Number extent = given.extent(next->extent, next->extent_multiple);
    out.push(extent, next->stride == dynamic ? 0 : next->stride);
    if (next->is_padded) {
      Number whole = out.current.size;
      out.resize(given.extent(written.extents[next->axis]));
      if (Number needed = std::exchange(out.modes[out.current.last].extent, extent);
          !context.at_least(whole, out.current.size) || !context.equal(needed, extent)) {
        context.fail(errc::extent_mismatch) << "the extent " << out.current.size << " of axis " << out.rank
                                            << " does not end in the last block of " << with_modes{written};
      }
    }
    if (next->is_last) out.close();
  }
  for (std::size_t place = 0; count != 0 && place != out.count; ++place) {
    out.modes[place].stride = given.stride(written.modes[place].stride, written.modes[place].stride_multiple);
  }
  append_dimensions(out, names_from{&written});
  check_offsets(out);
  if (out.swizzle.is_on()) check_swizzle(out);
}

/// Its description, which has the promises of what was written.
template <class Number>
constexpr auto describe_written(rule_context<Number>& context, const mapping_ref& written, std::size_t count,
                                auto nth) noexcept {
  short_list<Number> out{context};
  if (!context.failed()) push_written(out, written, count, nth);
  auto found = describe_modes(out, context.result().extents);
  if (context.failed() || count == 0) return found;
  for (std::size_t place = 0; place != found.count; ++place) {
    found.modes[place].extent_multiple = written.modes[place].extent_multiple;
    found.modes[place].stride_multiple = written.modes[place].stride_multiple;
  }
  found.origin_multiple = written.origin_multiple;
  mark_promises(found);
  return found;
}

/// A mapping's constructor.
struct fill_rule : gives_any_mapping {
  static constexpr const char* name = "mapping";

  template <class Rule>
  static constexpr auto evaluate(auto& context, const mapping_ref& pattern, const auto&... given) noexcept {
    return describe_written(context, pattern, sizeof...(given), [&](std::size_t i) { return nth_input(i, given...); });
  }
};

template <class Index>
struct text_rule : gives_any_mapping {
  static constexpr const char* name = "mapping";
  template <class...>
  using index_type = Index;

  template <class Rule, class Number, class Numbers = number_list>
  static constexpr auto evaluate(rule_context<Number>& context, text_ref text, const Numbers& given = {}) noexcept {
    const mapping_reader<Number> in{text};
    if (in.fault.cause != nullptr) context.fail(in.fault, text);
    if constexpr (integer_range<Numbers>) {
      const auto found = describe_written(context, in.written, std::size(given),
                                          [&](std::size_t i) { return input_number{std::data(given)[i]}; });
      for (std::size_t i = 0; i != in.unknowns && !context.failed(); ++i) {
        if (const number value = std::data(given)[i]; value.value % in.multiples[i] != 0) {
          context.fail(errc::not_divisible) << value << " is given for ?{div=" << in.multiples[i] << "}";
        }
      }
      return found;
    } else {
      for (std::size_t i = 0; i != in.unknowns; ++i) {
        if (in.multiples[i] == 1) continue;
        context.fail(errc::invalid_argument)
            << "a type holds a div of up to " << max_promised_multiple
            << ", and none after [:, so it cannot hold ?{div=" << in.multiples[i] << "}; write ?, or use parse_mapping";
      }
      return describe_written(context, in.written, std::size(given.at) - 1, [&](std::size_t i) { return given.at[i]; });
    }
  }
};

template <class Plan, bool = Plan::value.is_valid>
struct traced_mapping {
  using type = described_mapping<Plan>;
};

template <class Plan>
struct traced_mapping<Plan, false> {
  using type = typename refusal<Plan::failure>::refused_type;
};

[[nodiscard]] constexpr std::size_t count_unknowns(text_ref text) noexcept {
  std::size_t count = 0;
  for (std::size_t i = 0; i != text.size; ++i) count += text.data[i] == '?' ? 1 : 0;
  return smaller(count, 4 * max_mapping_modes);
}

template <auto Text, class Index>
struct constant_literal {
  using index_type = Index;
  static constexpr constant_outcome<gives_any_mapping::extra> value =
      evaluate_constant<text_rule<Index>>(limits_of<Index>, text_ref{Text.chars, sizeof(Text) - 1});
};

template <auto Text, class Index, bool = constant_literal<Text, Index>::value.is_valid>
struct literal_mapping {
  using type = described_mapping<constant_literal<Text, Index>>;
};

/// A text that has `?`s is traced with a number for each. So is one that is wrong, to learn why.
template <auto Text, class Index>
struct literal_mapping<Text, Index, false>
    : traced_mapping<plan<text_rule<Index>, constant<Text>, integers<std::int64_t, count_unknowns(Text)>>> {};

#if defined(DIMLIT_DETAIL_REPRINTS_SOURCE)
template <nvcc_literal Text, class Index>
struct nvcc_mapping {
  using type = decltype(checked_type(static_cast<typename literal_mapping<Text.unpack(), Index>::type*>(nullptr)));
};
#endif
}  // namespace detail

#if defined(DIMLIT_DETAIL_REPRINTS_SOURCE)
/// The mapping that the text describes: extents, a colon and strides.
template <detail::nvcc_literal Text, detail::integer Index = std::int64_t>
using mapping = typename detail::nvcc_mapping<Text, Index>::type;
#else
/// The mapping that the text describes: extents, a colon and strides, such as `mapping<"(M=(4, 2), K=?):((1, 4), 8)">`.
template <detail::literal Text, detail::integer Index = std::int64_t>
using mapping = decltype(checked_type(static_cast<typename detail::literal_mapping<Text, Index>::type*>(nullptr)));
#endif

/// Reads a mapping as a literal spells it, or as CuTe prints it. `numbers` are for its `?`s, in order.
template <detail::integer_range Numbers = detail::number_list>
[[nodiscard]] constexpr auto parse_mapping(detail::text_ref text, const Numbers& numbers = {}) {
  return detail::run<detail::text_rule<std::int64_t>>({}, text, numbers);
}

/// `parse_mapping`, returning its error in place of raising it.
template <detail::integer_range Numbers = detail::number_list>
constexpr auto try_parse_mapping(detail::text_ref text, const Numbers& numbers = {}) {
  return detail::try_run<detail::text_rule<std::int64_t>>(text, numbers);
}

/// What the constructor of a typed mapping does, returning the error in place of raising it.
template <detail::typed_mapping Mapping, detail::integer_like... Numbers>
constexpr result<std::remove_cv_t<Mapping>> try_make(Numbers... numbers) {
  auto made = detail::try_run<detail::fill_rule>(detail::pattern_of<std::remove_cv_t<Mapping>>{},
                                                 detail::plain_integer(numbers)...);
  if constexpr (detail::typed_mapping<typename decltype(made)::value_type>) {
    return made;
  } else {
    return made.error();
  }
}
}  // namespace dimlit
