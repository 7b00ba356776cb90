#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/tables.hpp>
#include <dimlit/symbolic/expressions/read_symbolic.hpp>
#include <dimlit/symbolic/expressions/render.hpp>
#include <dimlit/syntax/phrases.hpp>

namespace dimlit::detail {
/// The storage of a symbolic shape.
struct symbolic_table {
  name_table<default_capacity> names;
  cell_store store;

  constexpr symbolic_table() noexcept { store.end_numbers(0); }

  [[nodiscard]] constexpr shape_ref ref() const noexcept {
    shape_ref shape = names.ref(store.cells.at);
    shape.first_node = has_expressions;
    return shape;
  }

  [[nodiscard]] constexpr shape_builder builder() noexcept { return names.builder(store.cells.at); }

  /// Takes what a builder has, with a sum for each `dynamic`. If it cannot, the workspace has a fault.
  constexpr void commit(workspace& work, const shape_builder& built, sum_ref* sums, std::int64_t largest) noexcept {
    names.commit(built);
    if (!work.fault) store.size = work.store(store.cells.at, built.rank, sums, true);
    std::int64_t size = 1;
    for (std::size_t axis = 0; axis != built.rank; ++axis) {
      if (!count_extent(size, built.extents[axis]) || size > largest) {
        work.fault.report(errc::overflow, "the shape has too many elements", largest);
      }
    }
    // So that it can be read back. No cell takes more than 25 characters.
    if (bounded_sink counter; !work.fault && store.size > 128) {
      put_symbolic<styles::named>(counter, ref());
      if (counter.needed > max_text_size) work.fault.report(errc::limit_exceeded, too_long, max_text_size);
    }
    if (!work.fault) return;
    names.commit({});
    store.end_numbers(0);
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

  static constexpr const char* too_long = "the text of the expressions and conditions has too many bytes";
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
