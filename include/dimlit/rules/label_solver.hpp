#pragma once
#include <cstddef>
#include <dimlit/rules/label_arithmetic.hpp>
#include <dimlit/rules/labelled.hpp>
#include <dimlit/syntax/signature.hpp>

namespace dimlit::detail {
/// The part of `match` that deals with `*batch`, `#n` and arithmetic. The order of the operands makes no difference:
/// plain labels give their extents first, then expressions, and `#n` only if nothing else does.
template <class Number>
class label_solver {
 public:
  struct label {
    name_ref name;
    Number extent;
    bool is_found;
  };

  constexpr label_solver(rule_context<Number>& context, const pattern& tokens, const labelled_operand* operands,
                         std::size_t count) noexcept
      : context_(context), tokens_(tokens), operands_(operands), end_(operands + count) {}

  /// The extent of a plain label.
  constexpr void give(const dimension<Number>& given) noexcept {
    if (count_ == 0) list_labels();
    if (!context_.failed()) labels_[find(given.name)] = {given.name, given.extent, true};
  }

  DIMLIT_DETAIL_OUTLINE constexpr void solve_and_append() noexcept {
    if (count_ == 0) list_labels();
    while (!context_.failed() && (solve_one() || stretch_one())) {
    }
    for_each_token([&](const labelled_operand& operand, std::size_t i) {
      if (tokens_.is(i, token_kind::expression)) verify(operand, i);
      if (tokens_.is(i, token_kind::ellipsis)) match_run(operand);
      if (!tokens_.is(i, token_kind::stretchy)) return;
      const label& wanted = (*this)[tokens_.name(i)];
      stretched_extent(context_, operand.at(context_, tokens_, i), {wanted.extent, wanted.name});
    });
    for (std::size_t i = 0; i != count_ && !context_.failed(); ++i)
      context_.append({labels_[i].extent, labels_[i].name});
  }

  [[nodiscard]] constexpr const label& operator[](const name_ref& name) const noexcept { return labels_[find(name)]; }

 private:
  using arithmetic = label_arithmetic<Number, label_solver>;

  constexpr void for_each_token(const auto& visit) const noexcept {
    for (const labelled_operand* operand = operands_; operand != end_; ++operand) {
      for (std::size_t i = operand->first; i < operand->last && !context_.failed(); ++i) visit(*operand, i);
    }
  }

  /// The labels in a token, but not the names of functions.
  constexpr void for_each_label(std::size_t i, const auto& visit) const noexcept {
    if (!tokens_.is(i, token_kind::label) && !tokens_.is(i, token_kind::stretchy) &&
        !tokens_.is(i, token_kind::expression))
      return;
    for (scanner in{tokens_.spelling(i).data, tokens_.spelling(i).size}; in.at != in.size;) {
      if (!starts_name(in.peek())) {
        ++in.at;
      } else if (const text_ref word = take_symbol(in); in.peek() != '(') {
        visit(to_name(word));
      }
    }
  }

  [[nodiscard]] constexpr std::size_t find(const name_ref& name) const noexcept {
    std::size_t place = 0;
    while (place != count_ && labels_[place].name != name) ++place;
    return place;
  }

  constexpr void list_labels() noexcept {
    for_each_token([&](const labelled_operand& /*operand*/, std::size_t i) {
      for_each_label(i, [&](const name_ref& name) {
        if (find(name) != count_) return;
        if (count_ != max_rank) return void(labels_[count_++] = {name, 1, false});
        context_.fail(errc::limit_exceeded) << "the pattern has too many labels; the limit is " << max_rank;
      });
    });
  }

  /// The place of the one label of a token that has no extent; `not_found` if there are several, else `count_`.
  [[nodiscard]] constexpr std::size_t only_unknown(std::size_t i) const noexcept {
    std::size_t unknown = count_;
    for_each_label(i, [&](const name_ref& name) {
      if (const std::size_t place = find(name); !labels_[place].is_found && place != unknown) {
        unknown = unknown == count_ ? place : not_found;
      }
    });
    return unknown;
  }

  constexpr bool solve_one() noexcept {
    bool has_solved = false;
    for_each_token([&](const labelled_operand& operand, std::size_t i) {
      const std::size_t unknown = tokens_.is(i, token_kind::expression) ? only_unknown(i) : not_found;
      if (unknown >= count_) return;
      const arithmetic sum{context_, *this, tokens_.spelling(i)};
      if (!sum.is_linear || sum.value().slope.is(0) || context_.failed()) return;
      label& found = labels_[unknown];
      found.extent =
          solve_linear(context_, sum.value(), operand.at(context_, tokens_, i), found.name.text(), tokens_.spelling(i));
      found.is_found = true;
      solved_by_[i / 64].insert(i);
      has_solved = true;
    });
    return has_solved;
  }

  /// Gives a label that is left what its uses as `#n` broadcast to.
  constexpr bool stretch_one() noexcept {
    dimension<Number> all{1};
    name_ref name;
    for_each_token([&](const labelled_operand& operand, std::size_t i) {
      if (!tokens_.is(i, token_kind::stretchy) || (*this)[tokens_.name(i)].is_found ||
          (name && name != tokens_.name(i)))
        return;
      name = tokens_.name(i);
      all = broadcast_extent(context_, all, operand.at(context_, tokens_, i));
    });
    if (name) labels_[find(name)] = {name, all.extent, true};
    return static_cast<bool>(name);
  }

  constexpr void verify(const labelled_operand& operand, std::size_t i) noexcept {
    if (solved_by_[i / 64].contains(i)) return;
    if (only_unknown(i) != count_) {
      context_.fail(errc::unknown_extent) << "cannot find the labels of " << tokens_.spelling(i)
                                          << "; one must stand alone somewhere, or be the only unknown and linear";
      return;
    }
    const Number wanted = arithmetic{context_, *this, tokens_.spelling(i)}.value().offset;
    if (dimension<Number> given = operand.at(context_, tokens_, i); !context_.equal(given.extent, wanted)) {
      context_.fail(errc::extent_mismatch)
          << given << " does not match " << tokens_.spelling(i) << ", which is " << wanted;
    }
  }

  /// `*batch` or `*#batch`. The name is empty for `...`, for `*_` and if there is no run.
  struct run {
    text_ref name;
    bool stretches = false;
  };

  [[nodiscard]] constexpr run run_of(const labelled_operand& operand) const noexcept {
    if (operand.ellipsis == operand.last) return {};
    const text_ref marked = tokens_.spelling(operand.ellipsis);
    if (marked.data[0] != '*' && marked.data[0] != '#') return {};
    const std::size_t marks = starts_name(marked.data[1]) ? 1 : 2;
    const text_ref name{marked.data + marks, marked.size - marks};
    return {name == text_ref{"_", 1} ? text_ref{} : name, marks == 2};
  }

  /// Holds a run to the first plain one of its name, or to the earlier ones if all of them stretch.
  constexpr void match_run(const labelled_operand& operand) noexcept {
    const run mine = run_of(operand);
    if (mine.name.size == 0) return;
    const labelled_operand* plain = operands_;
    while (plain != end_ && !(run_of(*plain).name == mine.name && !run_of(*plain).stretches)) ++plain;
    if (plain != end_) return plain == &operand ? void() : match_runs(operand, *plain);
    for (const labelled_operand* other = operands_; other != &operand; ++other) {
      if (run_of(*other).name == mine.name) match_runs(operand, *other);
    }
  }

  constexpr void match_runs(const labelled_operand& a, const labelled_operand& b) noexcept {
    const bool a_stretches = run_of(a).stretches;
    const bool b_stretches = run_of(b).stretches;
    if (!b_stretches &&
        (a_stretches ? a.ellipsis_rank() > b.ellipsis_rank() : a.ellipsis_rank() != b.ellipsis_rank())) {
      context_.fail(errc::rank_mismatch) << tokens_.spelling(b.ellipsis) << " is "
                                         << counted{b.ellipsis_rank(), "dimension"} << " of " << *b.shape << " but "
                                         << a.ellipsis_rank() << " of " << *a.shape;
      return;
    }
    for (std::size_t back = smaller(a.ellipsis_rank(), b.ellipsis_rank()); back != 0; --back) {
      const auto at = [&](const labelled_operand& of) {
        return context_.at(*of.shape, of.ellipsis - of.first + of.ellipsis_rank() - back);
      };
      if (b_stretches) {
        broadcast_extent(context_, at(b), at(a));
      } else if (a_stretches) {
        stretched_extent(context_, at(a), at(b));
      } else {
        same_extent(context_, at(b), at(a));
      }
    }
  }

  rule_context<Number>& context_;
  const pattern& tokens_;
  const labelled_operand* operands_;
  const labelled_operand* end_;
  label labels_[max_rank];
  std::size_t count_ = 0;
  axis_set solved_by_[(pattern::max_tokens + 1) / 64];  ///< The tokens that gave a label its extent.
};
}  // namespace dimlit::detail
