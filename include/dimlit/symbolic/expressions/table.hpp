#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/compare.hpp>
#include <dimlit/dimensions/tables.hpp>
#include <dimlit/symbolic/expressions/read_symbolic.hpp>
#include <dimlit/symbolic/expressions/render.hpp>
#include <dimlit/syntax/phrases.hpp>

namespace dimlit::detail {
/// The storage of a symbolic shape. That of a mapping has a trailer: its strides, and its origin.
struct symbolic_table {
  name_table<default_capacity> names;
  bool is_guarded = false;
  cell_store store;

  constexpr symbolic_table() noexcept { store.end_numbers(0); }

  [[nodiscard]] constexpr shape_ref ref() const noexcept {
    shape_ref shape = names.ref(store.cells.at);
    shape.first_node = has_expressions;
    return shape;
  }

  [[nodiscard]] constexpr shape_builder builder() noexcept { return names.builder(store.cells.at); }

  /// Takes what a builder has, with a sum for each `dynamic` and then those of the trailer. If it cannot, the workspace
  /// has a fault.
  constexpr void commit(workspace& work, const shape_builder& built, sum_ref* sums, std::int64_t largest,
                        std::size_t trailing = 0) noexcept {
    names.commit(built);
    if (!work.fault) store.size = work.store(store.cells.at, built.rank, sums, true, trailing);
    std::int64_t size = 1;
    for (std::size_t axis = 0; axis != built.rank; ++axis) {
      if (!count_extent(size, built.extents[axis]) || size > largest) {
        work.fault.report(errc::overflow, "the shape has too many elements", largest);
      }
    }
    // So that it can be read back. No cell takes more than 25 characters.
    if (bounded_sink counter; !work.fault && store.size > 128) {
      put_symbolic<styles::named>(counter, ref());
      for (const sum_ref sum : store.trailer(built.rank)) sum_writer{counter}.put_sum(sum);
      check_text_size(work, counter);
    }
    if (!work.fault) return;
    names.commit({});
    store.end_numbers(0);
  }

  /// Takes another's names, and what `change` makes of each of its sums.
  constexpr void commit_changed(workspace& work, const symbolic_table& from, const auto& change) noexcept {
    const shape_ref given = from.ref();
    shape_builder out = builder();
    for (std::size_t axis = 0; axis != given.rank; ++axis) out.push_from(given.extents[axis], given, axis);
    sum_ref sums[2 * default_capacity + 1]{};
    std::size_t count = 0;
    for (const sum_ref sum : stored_shape{given}.sums()) sums[count++] = change(sum);
    const std::size_t extents = count;
    for (const sum_ref sum : from.store.trailer(given.rank)) sums[count++] = change(sum);
    commit(work, out, sums, INT64_MAX, count - extents);
  }

  [[nodiscard]] constexpr bool operator==(const symbolic_table& other) const noexcept {
    return store.size == other.store.size && equal_refs(ref(), other.ref()) && store.is_same(other.store, names.rank);
  }

  /// Reads text. If the answer is false, `failure` says why.
  [[nodiscard]] constexpr bool read(text_ref text, std::int64_t largest, error& failure) noexcept {
    return with_workspace([&](workspace& work) {
      symbolic_reader in{work, text};
      shape_builder out = builder();
      sum_ref sums[default_capacity]{};
      in.read_shape(out, sums);
      if (in.fault.cause == nullptr) commit(work, out, sums, largest);
      return accept_text(in, work, text, failure);
    });
  }

  [[nodiscard]] static constexpr bool accept_text(const scanner& in, const workspace& work, text_ref text,
                                                  error& failure) noexcept {
    if (work.fault) {
      failure = say(error{work.fault.code}) << "in " << quoted{text, '"'} << ", " << work.fault;
    } else if (in.fault.cause != nullptr) {
      failure = say(error{in.fault.code}) << fault_in_text{in.fault, text};
    }
    return !work.fault && in.fault.cause == nullptr;
  }

  static constexpr void check_text_size(workspace& work, const bounded_sink& counter) noexcept {
    if (counter.needed <= max_text_size) return;
    work.fault.report(errc::limit_exceeded, "the text of the expressions and conditions has too many bytes",
                      max_text_size);
  }
};

/// How a symbolic value is rendered. `T::put` writes it.
template <class T>
struct symbolic_text {
  template <style Style>
  [[nodiscard]] static constexpr std::size_t capacity() noexcept {
    return max_text_size + (default_capacity + 3) * decltype(Style.open)::capacity();
  }

  template <style Style>
  static constexpr void render(bounded_sink& sink, const T& value) noexcept {
    value.template put<Style>(sink);
  }

  template <style Style>
  static constexpr void render(unchecked_sink& sink, const T& value) noexcept {
    bounded_sink bounded{sink.end, capacity<Style>()};
    value.template put<Style>(bounded);
    sink.end += bounded.finish();
  }
};
}  // namespace dimlit::detail
