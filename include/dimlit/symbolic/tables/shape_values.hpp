#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <dimlit/symbolic/tables/flat_program.hpp>
#include <dimlit/symbolic/tables/shape_table.hpp>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

namespace dimlit {
/// The numbers of a mapping in a `shape_values`.
struct mapping_values {
  std::span<const std::int64_t> extents;
  std::span<const std::int64_t> strides;
  std::int64_t origin;
};

namespace detail {
/// A rule of `bind`, under the name of the call that it words a failure for.
template <class Rule>
struct evaluating : Rule {
  static constexpr const char* name = "evaluate";
};
}  // namespace detail

/// The numbers of all that a `shape_table` has, for one request at a time. The table must outlive it, and change only
/// by growing. Threads may share a table that no longer grows, but each needs values of its own.
class shape_values {
 public:
  explicit shape_values(const shape_table& table DIMLIT_DETAIL_BORROWS,
                        std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : table_(&table), program_(memory), checks_(memory), copies_(memory), numbers_(memory), starts_(memory) {
    compile();
  }

  explicit shape_values(const shape_table&& table, std::pmr::memory_resource* memory = nullptr) = delete;

  /// Checks every condition of the table, and works out every number. The values are given as to `bind`. It allocates
  /// only if the table has grown.
  template <detail::symbol_values... Values>
  void evaluate(const Values&... values) {
    if constexpr (sizeof...(Values) == 1 && (std::is_same_v<Values, bindings> && ...)) {
      if (run(values...)) [[likely]]
        return;
    }
    try_evaluate(values...).value();
  }

  /// `evaluate`, returning its error in place of raising it.
  template <detail::symbol_values... Values>
  result<void> try_evaluate(const Values&... values) {
    if constexpr (sizeof...(Values) == 1 && (std::is_same_v<Values, bindings> && ...)) {
      return run(values...) ? result<void>{} : run_with_care(values...);
    } else {
      ready_ = {};
      const result<bindings> given = detail::try_run<detail::given_values_rule<"evaluate">>(
          [&](const auto& expect) { this->for_each_conditions(expect); },
          static_cast<const detail::values_argument<Values>&>(values)...);
      return given ? try_evaluate(*given) : given.error();
    }
  }

  /// A shape's extents, which last until the next `evaluate`. These raise unless that has passed, with the id in the
  /// table.
  [[nodiscard]] std::span<const std::int64_t> operator[](shape_id id) const { return numbers_of(id, 0, ready_.shapes); }

  [[nodiscard]] mapping_values operator[](mapping_id id) const {
    const std::span<const std::int64_t> all = numbers_of(id, compiled_.shapes, ready_.mappings);
    return {all.first(all.size() / 2), all.subspan(all.size() / 2, all.size() / 2), all.back()};
  }

  [[nodiscard]] std::int64_t operator[](expr_id id) const {
    return numbers_of(id, compiled_.shapes + compiled_.mappings, ready_.exprs).front();
  }

 private:
  using place = detail::flat_program::place;

  struct counts {
    std::uint32_t shapes;
    std::uint32_t mappings;
    std::uint32_t exprs;

    bool operator==(const counts&) const = default;
  };

  static constexpr counts not_compiled{UINT32_MAX, 0, 0};

  /// From a register into `numbers_`. Most values go to many places, so each read serves four, which may repeat.
  struct copy {
    place from;
    std::uint32_t to[4];
  };

  [[nodiscard]] counts table_counts() const noexcept {
    return {table_->shapes_.size(), table_->mappings_.size(), table_->exprs_.size()};
  }

  template <class Id>
  [[nodiscard]] std::span<const std::int64_t> numbers_of(Id id, std::uint32_t first, std::uint32_t ready) const {
    const auto index = static_cast<std::uint32_t>(id);
    if (index >= ready) [[unlikely]] {
      detail::raise_error({errc::out_of_bounds, "this id has no values; add it to the table, and then evaluate"});
    }
    return {numbers_.data() + starts_[first + index], numbers_.data() + starts_[first + index + 1]};
  }

  /// Each lacks its last cell, and so can be asked only for its lists.
  void for_each_conditions(const auto& visit) const {
    for (std::uint32_t id = 0; id != table_->conditions_.size(); ++id)
      visit(detail::stored_shape{table_->conditions_[id].data(), 0});
  }

  void for_each_record(const auto& visit) const {
    for (const shape_table::records* all : {&table_->shapes_, &table_->mappings_, &table_->exprs_}) {
      for (std::uint32_t id = 0; id != all->size(); ++id)
        visit((*all)[id].subspan(shape_table::first_sum), all == &table_->mappings_);
    }
  }

  DIMLIT_DETAIL_COLD void compile() {
    compiled_ = not_compiled;
    ready_ = {};
    program_ = detail::flat_program{checks_.get_allocator().resource()};
    checks_.clear();
    copies_.clear();
    numbers_.clear();
    starts_.assign(1, 0);
    for_each_conditions([this](const detail::stored_shape& known) {
      for (const detail::symbol_ref symbol : known.symbols()) {
        detail::flat_program::input& next = program_.input_of(symbol.factor());
        next.least = std::max(next.least, symbol.least());
        next.most = std::min(next.most, symbol.most());
      }
      for (const detail::sum_ref fact : known.facts()) checks_.push_back(program_.of_sum(fact));
      for (const detail::claim_ref choice : known.choices()) checks_.push_back(program_.of_claim(choice));
    });
    std::ranges::sort(checks_);
    checks_.erase(std::unique(checks_.begin(), checks_.end()), checks_.end());
    std::pmr::vector<std::pair<place, std::uint32_t>> uses{checks_.get_allocator()};
    for_each_record([&](shape_table::record ids, bool /*has_strides*/) {
      for (const std::uint32_t id : ids) {
        const detail::sum_ref sum = table_->sum_at(id);
        const place from = program_.of_sum(sum);
        if (!sum.is_constant()) uses.emplace_back(from, numbers_.size());
        numbers_.push_back(sum.constant());
      }
      starts_.push_back(static_cast<std::uint32_t>(numbers_.size()));
    });
    std::ranges::sort(uses);
    std::size_t filled = 0;
    for (const auto& [from, to] : uses) {
      if (copies_.empty() || copies_.back().from != from || filled == std::size(copies_.back().to)) {
        copies_.push_back({from, {to, to, to, to}});
        filled = 0;
      }
      copies_.back().to[filled++] = to;
    }
    detail::cell safe = detail::cell{1} << 62;
    while (safe != 0 && may_overflow(safe)) safe /= 2;
    if (safe == 0) checks_.push_back(program_.of_number(-1));
    for (detail::flat_program::input& next : program_.inputs) next.most_unchecked = std::min(next.most, safe);
    std::ranges::sort(program_.inputs, [](const auto& a, const auto& b) {
      return compare_factors(a.name.factor(), b.name.factor()) < 0;
    });
    compiled_ = table_counts();
  }

  /// Whether a step, a size or an offset may, while no symbol passes `limit`.
  [[nodiscard]] bool may_overflow(detail::cell limit) {
    const std::pmr::vector<detail::cell> most = program_.magnitudes(limit);
    const auto most_of = [&](std::uint32_t id) {
      return std::max<detail::cell>(most[program_.of_sum(table_->sum_at(id))], 1);
    };
    bool may = std::ranges::find(most, detail::unbounded) != most.end();
    for_each_record([&](shape_table::record ids, bool has_strides) {
      if (may) return;
      const std::size_t rank = has_strides ? ids.size() / 2 : ids.size();
      detail::cell size = 1;
      detail::cell reach = has_strides ? most_of(ids.back()) : 0;
      for (std::size_t axis = 0; axis != rank; ++axis) {
        size = detail::saturating_multiply(size, most_of(ids[axis]));
        if (!has_strides) continue;
        reach = detail::flat_program::saturating_add(
            reach, detail::saturating_multiply(most_of(ids[axis]), most_of(ids[rank + axis])));
      }
      may = size == detail::unbounded || reach == detail::unbounded;
    });
    return may;
  }

  /// False if a value is missing, breaks a condition, or is so large that something may overflow.
  [[nodiscard]] bool run(const bindings& given) {
    if (compiled_ != table_counts()) [[unlikely]]
      compile();
    std::int64_t* const registers = program_.registers.data();
    std::int64_t signs = 0;
    std::size_t likely_place = 0;
    for (const detail::flat_program::input& next : program_.inputs) {
      std::int64_t value = detail::bindings_access::value_or(given, next.name.factor(), -1, likely_place++);
      if (value < 0 && next.least == next.most) [[unlikely]]
        value = next.least;
      signs |= value < 0 ? -1 : (value - next.least) | (next.most_unchecked - value);
      registers[next.to] = value;
    }
    program_.run();
    std::int64_t* const numbers = numbers_.data();
    for (const copy& next : copies_) {
      numbers[next.to[0]] = numbers[next.to[1]] = numbers[next.to[2]] = numbers[next.to[3]] = registers[next.from];
    }
    for (const place next : checks_) signs |= registers[next];
    ready_ = signs >= 0 ? compiled_ : counts{};
    return signs >= 0;
  }

  /// Leaves it to `bind` to find what is wrong. If nothing is, no number of the program's has wrapped around.
  DIMLIT_DETAIL_COLD result<void> run_with_care(bindings given) {
    const detail::flat_program::input* missing = nullptr;
    for (const detail::flat_program::input& next : program_.inputs) {
      if (detail::bindings_access::value_or(given, next.name.factor(), -1) >= 0) continue;
      const bool is_pinned = next.least == next.most && given.size() != max_symbols;
      is_pinned ? detail::bindings_access::add(given, next.name.factor(), next.least) : void(missing = &next);
    }
    result<void> outcome;
    const auto bind_each = [&]<class Rule, class Id>(Rule /*rule*/, Id count, const auto& lower) {
      for (std::uint32_t id = 0; Id{id} != count && outcome; ++id) {
        const auto bound = detail::try_run<detail::evaluating<Rule>>(lower((*table_)[Id{id}]), given);
        if (!bound) outcome = bound.error();
      }
    };
    bind_each(detail::bind_rule{}, shape_id{compiled_.shapes},
              [](const dyn_symbolic& shape) { return detail::access::ref(shape); });
    bind_each(detail::bind_mapping_rule{}, mapping_id{compiled_.mappings},
              [](const dyn_symbolic_mapping& mapping) { return detail::access::table(mapping); });
    bind_each(detail::bind_expression_rule{}, expr_id{compiled_.exprs},
              [](const expr& value) { return detail::symbolic_access::stored(value); });
    if (outcome) ready_ = compiled_;
    if (outcome || outcome.error().code() != errc::missing_name || missing == nullptr) return outcome;
    return error{detail::say(error{errc::missing_name})
                 << "evaluate: the table needs a value for " << detail::symbol_text{missing->name.factor()}};
  }

  const shape_table* table_;
  detail::flat_program program_;
  std::pmr::vector<place> checks_;  ///< Registers that must not be negative.
  std::pmr::vector<copy> copies_;
  std::pmr::vector<std::int64_t> numbers_;
  std::pmr::vector<std::uint32_t> starts_;  ///< Of the numbers of each shape, then each mapping, then each expression.

  counts compiled_{};
  counts ready_{};
};
}  // namespace dimlit
