#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/dyn_mapping.hpp>
#include <dimlit/mappings/results/constant_call.hpp>
#include <dimlit/mappings/results/gives_mapping.hpp>

// Running the rules that decide a mapping's modes from numbers. Where the types hold those numbers the result is
// typed, and otherwise it is a `dyn_mapping`.
namespace dimlit::detail {
template <class Number>
using short_list = mode_list<Number, max_mapping_modes>;

template <class T>
inline constexpr bool is_view = false;
template <class T, class Mapping>
inline constexpr bool is_view<view<T, Mapping>> = true;

/// Runs a rule on values that are known only at run time. It words a failure by running it again, on intervals.
template <class Rule, class... Arguments>
struct value_call {
  using type = typename Rule::template untyped<Arguments...>;

  [[nodiscard]] static constexpr type run(const Arguments&... arguments) { return try_run(arguments...).value(); }

  static constexpr result<type> try_run(const Arguments&... arguments) {
    return on_values(static_cast<const lowered<Arguments>&>(argument<Arguments>::lower(arguments))...);
  }

 private:
  static constexpr result<type> on_values(const lowered<Arguments>&... arguments) {
    shape_table<default_capacity> shape;
    rule_context<deferred<known_integer, Rule>> context{{}, Rule::name, shape.builder(), {}, nullptr};
    const auto extra = Rule::template evaluate<Rule>(context, arguments...);
    if (context.failed()) return explain_values<Rule, default_capacity, lowered<Arguments>...>({}, arguments...);
    return Rule::template from_values<type>(context.result().ref(), extra);
  }
};

template <class Rule>
constexpr error explain_untyped_view() {
  return say<Rule>(error{errc::unknown_extent})
         << Rule::name << ": a view needs a typed mapping, so the other operand cannot be a dyn_mapping";
}

template <class Rule>
struct untyped_view_call : refusal<explain_untyped_view<Rule>> {
  static constexpr placeholder run(const auto&... /*arguments*/) noexcept { return {}; }

  template <class View>
  static constexpr result<View> try_run(const View& /*source*/, const auto&... /*rest*/) {
    return explain_untyped_view<Rule>();
  }
};

/// The base of a rule that may need the numbers behind `?`s. It says so by failing with `unknown_extent`.
template <bool Traces>
struct may_need_values : gives_nothing {
  static constexpr bool chooses_call = true;

  /// The offsets are the first operand's, and so is the index type.
  template <class First, class... Rest>
  using index_type = typename First::index_type;

  template <class Rule, class First, class... Rest>
  static constexpr auto* choose_call() noexcept {
    if constexpr (is_fixed<First> && (is_fixed<Rest> && ...)) {
      return static_cast<refused_call<Rule, First, Rest...>*>(nullptr);  // Or a `constant_call` would have been chosen.
    } else if constexpr (!Traces || !argument<First>::is_typed || !all_of({argument<Rest>::is_typed...})) {
      return static_cast<
          std::conditional_t<is_view<First>, untyped_view_call<Rule>, value_call<Rule, First, Rest...>>*>(nullptr);
    } else if constexpr (plan<Rule, First, Rest...>::value.is_valid) {
      return static_cast<typed_call<plan<Rule, First, Rest...>>*>(nullptr);
    } else if constexpr (!is_view<First> && plan<Rule, First, Rest...>::value.failure.code() == errc::unknown_extent) {
      return static_cast<value_call<Rule, First, Rest...>*>(nullptr);
    } else {
      return static_cast<refused_call<Rule, First, Rest...>*>(nullptr);
    }
  }
};

/// The base of a rule whose `apply` returns a plain `Answer`, for which it needs every number.
template <class Answer>
struct gives_answer : may_need_values<false> {
  using extra = Answer;
  template <class... Arguments>
  using untyped = Answer;

  template <class Rule>
  static constexpr Answer evaluate(auto& context, const auto&... arguments) {
    return Rule::apply(context, arguments...);
  }

  template <class Plan>
  static constexpr Answer make_constant(const void* /*first*/) noexcept {
    return value_of<Plan::value.extra>;
  }

  template <class>
  static constexpr Answer from_values(const shape_ref& /*shape*/, Answer answer) noexcept {
    return answer;
  }
};

template <class Plan>
using described_mapping =
    basic_mapping<typename described<Plan, typename Plan::index_type>::shape, typename described_modes<Plan>::type>;

/// The base of a rule `apply(context, modes, ...)`, which pushes modes and then calls `append_dimensions`. If its first
/// operand is a view, so is the result.
struct gives_any_mapping : may_need_values<true> {
  using extra = mapping_description<max_mapping_modes>;
  template <class First, class... Rest>
  using untyped = std::conditional_t<is_view<First>, First, dyn_mapping>;

  template <class Rule, class Number>
  static constexpr extra evaluate(rule_context<Number>& context, const auto&... arguments) {
    short_list<Number> out{context};
    Rule::apply(context, out, arguments...);
    return describe_modes(out, context.result().extents);
  }

  template <class Plan, class First>
  DIMLIT_DETAIL_INLINE static constexpr auto make(const std::int64_t* outputs, [[maybe_unused]] const First& first,
                                                  const auto&... /*rest*/) noexcept {
    auto mapping = make_with_shape<Plan>(outputs);
    if constexpr (is_view<First>) {
      return view<typename First::element_type, decltype(mapping)>{valid_tag{}, first.data(), mapping};
    } else {
      return mapping;
    }
  }

  template <class Plan>
  DIMLIT_DETAIL_INLINE static constexpr described_mapping<Plan> make_constant(const void* /*first*/) noexcept {
    return {};
  }

  template <class Plan, class T, class Mapping>
  DIMLIT_DETAIL_INLINE static constexpr auto make_constant(const view<T, Mapping>* first) noexcept {
    return make<Plan>(nullptr, *first);
  }

  template <class Made>
  static constexpr Made from_values(const shape_ref& shape, const extra& found) noexcept {
    return {valid_tag{}, {shape, found.modes, found.count, false, found.swizzle, found.origin}};
  }
};

/// Some dimensions of a list. In a sentence they read as a mapping.
template <class Number>
struct list_part {
  const short_list<Number>& list;
  std::size_t first = 0;
  std::size_t end = list.rank;

  constexpr void print(auto out) const noexcept {
    const auto shown = [](const Number& value) { return value.known() ? value.value() : dynamic; };
    mode modes[max_mapping_modes]{};
    std::int64_t extents[max_mapping_modes]{};
    const name_key no_names[max_mapping_modes]{};
    const name_word no_words[max_mapping_modes]{};
    mapping_ref whole{{extents, no_names, no_words, end - first}, modes};
    if (list.names != nullptr) whole.keys = list.names->keys + first;
    if (list.names != nullptr) whole.words = list.names->words + first;
    for (std::size_t axis = 0; axis != whole.rank; ++axis) {
      const mode_span<Number>& span = list.axes[first + axis];
      extents[axis] = shown(span.size);
      for (std::size_t place = span.first; place <= span.last; ++place) {
        modes[whole.mode_count++] = {shown(list.modes[place].extent), shown(list.modes[place].stride),
                                     static_cast<std::uint8_t>(axis), place == span.last,
                                     place == span.last && span.is_padded};
      }
    }
    if (whole.rank == list.rank) whole.swizzle = list.swizzle;
    whole.origin = shown(list.origin);
    out << with_modes{whole};
  }
};

template <class Number>
[[nodiscard]] constexpr list_part<Number> shown(const short_list<Number>& list) noexcept {
  return {list};
}

template <class Number>
constexpr void refuse_unknown(const short_list<Number>& list) noexcept {
  list.context.fail(errc::unknown_extent) << "the result's modes depend on the ?s of " << shown(list);
}

/// Whether every number is known, and nothing has failed.
template <class Number>
[[nodiscard]] constexpr bool require_known(const short_list<Number>& list) noexcept {
  if (list.context.is_tracing()) {
    bool is_known = list.origin.known();
    for (const mode_of<Number>& next : list) is_known = is_known && next.extent.known() && next.stride.known();
    for (std::size_t axis = 0; axis != list.rank; ++axis) is_known = is_known && list.axes[axis].size.known();
    if (!is_known) refuse_unknown(list);
  }
  return !list.context.failed();
}

/// Checks that the product of the non-zero extents fits the index type.
template <class Number>
constexpr void check_extents(const short_list<Number>& list) noexcept {
  rule_context<Number>& context = list.context;
  Number product = 1;
  bool fits = true;
  for (const mode_of<Number>& next : list) {
    fits =
        fits && context.try_multiply(product, next.extent.is_positive() ? next.extent : context.larger(next.extent, 1));
  }
  if (Number limit = context.largest(); !fits || !context.at_least(limit, product)) {
    context.fail(errc::overflow) << "the non-zero extents of " << shown(list) << too_many_elements{context.largest()};
  }
}

template <class Number>
constexpr void check_offsets(const short_list<Number>& list) noexcept {
  rule_context<Number>& context = list.context;
  if (context.failed() || offsets_fit(list)) return;
  context.fail(errc::overflow) << "the offsets of " << shown(list) << " do not fit the index type, which holds "
                               << (context.is_signed() ? "up to " : "0 to ") << context.largest();
}

/// Makes a finished list's dimensions the result's, with the names that `name_of(axis)` gives.
template <class Number>
constexpr void append_dimensions(const short_list<Number>& out, auto name_of) noexcept {
  if (out.rank > default_capacity) {
    out.context.fail(errc::limit_exceeded) << too_many_dimensions{out.rank, default_capacity};
  }
  if (!out.context.failed()) check_extents(out);
  if (out.context.failed()) return;
  for (std::size_t axis = 0; axis != out.rank; ++axis) out.context.append({out.axes[axis].size, name_of(axis)});
}

/// Gives the names of a shape, by position, and no name beyond its dimensions.
struct names_from {
  const shape_ref* shape = nullptr;

  [[nodiscard]] constexpr name_ref operator()(std::size_t axis) const noexcept {
    return shape != nullptr && axis < shape->rank ? shape->name(axis) : name_ref{};
  }
};

/// A mapping of dimlit's own, or what an earlier mistake has left of one.
template <class T>
concept mapping_operand = own_mapping<T> || is_placeholder<T>;

template <class T>
concept mapping_or_view = mapping_operand<operand_type<T>> || is_view<operand_type<T>>;
}  // namespace dimlit::detail
