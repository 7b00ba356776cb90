#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/distributions/factors.hpp>
#include <dimlit/syntax/render.hpp>
#include <dimlit/syntax/scanner.hpp>

// A distribution's text: `M=(half=2 group=8), N=(member=4 pair=2) -> lane=(group member), half, pair`.
namespace dimlit::detail {
template <class Context>
class distribution_reader : scanner {
 public:
  constexpr distribution_reader(Context& context, text_ref whole) noexcept
      : scanner(whole.data, whole.size), context_(context), out_(context) {
    if (read_tile() && read_holders()) {
      for (std::size_t place = 0; place != cut_.rank; ++place) {
        if (!is_held_[place])
          fail({errc::missing_name, "no thread or value has the factor", "; name it after the arrow", starts_[place],
                cut_.name(place).text().size});
      }
    }
    if (fault.cause != nullptr) context.fail(fault, whole);
  }

  [[nodiscard]] constexpr const factor_table& table() const noexcept { return out_.made; }

 private:
  [[nodiscard]] constexpr bool is_going() const noexcept { return fault.cause == nullptr && !context_.failed(); }

  constexpr bool is_at_end() noexcept {
    skip_space();
    return at == size;
  }

  constexpr bool take_sign(char sign) noexcept {
    if (skip_space() != sign) return false;
    ++at;
    return true;
  }

  constexpr bool take_arrow() noexcept {
    skip_space();
    return take("->") || take("\xE2\x86\x92");
  }

  constexpr bool read_name(name_ref& name, bool may_be_blank = false) noexcept {
    if (!starts_name(skip_space())) return expected("expected a name but found");
    start_ = at;
    return take_name(name) &&
           (name || may_be_blank || fail({errc::syntax, "expected a name but found", "", start_, 1}));
  }

  constexpr bool read_extent(std::int64_t& extent) noexcept {
    if (!is_digit(skip_space()))
      return expected("expected an extent but found", "; a distribution has only static ones");
    const std::size_t start = at;
    return take_number(extent) &&
           (extent > 0 || fail({errc::invalid_argument, "an extent must be at least 1, but found", "", start, 1}));
  }

  constexpr bool refuse_name(errc code, const char* cause, const name_ref& name, const char* remedy = "") noexcept {
    return fail({code, cause, remedy, start_, name.text().size});
  }

  /// Calls `read_item` for each item up to `)`. Commas between them are optional.
  constexpr bool read_group(const auto& read_item) noexcept {
    while (is_going() && !take_sign(')')) {
      if (!starts_name(peek())) return expected("expected a factor or ')' but found");
      if (read_item()) take_sign(',');
    }
    return is_going();
  }

  constexpr bool read_tile() noexcept {
    do {
      name_ref name;
      if (!read_name(name)) return false;
      if (out_.made.tile.find(name) != not_found) return refuse_name(errc::repeated_name, "repeated name", name);
      if (!expect("=", "expected '=' but found")) return false;
      const std::size_t first = cut_.rank;
      const auto read_named = [&] {
        name_ref factor;
        return read_name(factor) && expect("=", "expected '=' and an extent but found") && read_cut(factor);
      };
      if (!(take_sign('(') ? read_group(read_named) : read_cut(name))) return false;
      std::int64_t step = 1;
      for (std::size_t after = cut_.rank; after != first; --after) {
        const std::size_t place = after - 1;
        axes_[place] = out_.made.tile.rank;
        steps_[place] = std::exchange(step, saturating_multiply(step, cut_.extents[place]));
      }
      out_.add_dimension(step, name);
    } while (is_going() && take_sign(',') && skip_space() != '-');
    return is_going() && (take_arrow() || expected("expected ',' or '->' but found"));
  }

  /// The extent of a factor of the tile.
  constexpr bool read_cut(const name_ref& name) noexcept {
    if (cut_.rank == max_factors)
      return fail(
          {errc::limit_exceeded, "too many factors with", "; the limit is ", start_, name.text().size, max_factors});
    starts_[cut_.rank] = start_;
    std::int64_t extent = 1;
    return read_extent(extent) &&
           (cut_.push(extent, name) || refuse_name(errc::repeated_name, "repeated factor", name));
  }

  constexpr bool read_holders() noexcept {
    do {
      name_ref name;
      if (!read_name(name, true)) return false;
      if (out_.made.holders.find(name) != not_found) return refuse_name(errc::repeated_name, "repeated name", name);
      out_.open_holder(name);
      const auto read_named = [&] {
        name_ref factor;
        return read_name(factor) && read_held(factor, take_sign('='));
      };
      const bool has_sign = take_sign('=');
      if (!(has_sign && take_sign('(') ? read_group(read_named) : read_held(name, has_sign))) return false;
    } while (is_going() && take_sign(',') && !is_at_end());
    return is_going() && (is_at_end() || expected("expected ',' or the end but found"));
  }

  /// A factor after the arrow. Only one of the thread's that is not the tile's has an extent there.
  constexpr bool read_held(const name_ref& name, bool has_extent) noexcept {
    const std::size_t place = cut_.find(name);
    const bool is_thread = out_.made.holders.rank == 1;
    if (place == not_found && (!has_extent || !is_thread)) {
      return refuse_name(errc::unknown_name, "the tile has no factor", name,
                         is_thread ? "; give it an extent if it makes copies" : "");
    }
    if (out_.made.names.find(name) != not_found) return refuse_name(errc::repeated_name, "repeated factor", name);
    std::int64_t extent = place == not_found ? 1 : cut_.extents[place];
    if (has_extent && !read_extent(extent)) return false;
    if (place == not_found) {
      out_.add_factor(name, extent, copies, 1);
    } else {
      if (extent != cut_.extents[place])
        return refuse_name(errc::extent_mismatch, "the tile has another extent for", name);
      is_held_[place] = true;
      out_.add_factor(name, extent, axes_[place], steps_[place]);
    }
    return true;
  }

  Context& context_;
  factor_builder<Context> out_;
  std::size_t start_ = 0;  ///< Of the last name.

  // The factors before the arrow.
  dimension_list<max_factors> cut_;
  std::size_t axes_[max_factors]{};
  std::int64_t steps_[max_factors]{};
  std::size_t starts_[max_factors]{};
  bool is_held_[max_factors]{};
};

constexpr void render_distribution(bounded_sink& sink, const factor_table& table) noexcept {
  // A group of one factor that has the group's name needs no brackets.
  const auto put_group = [&](const name_ref& name, const std::size_t* places, std::size_t count, bool is_tile) {
    const bool is_bare = count == 1 && table.names.name(*places) == name;
    if (!is_bare) put_phrase(sink, name ? name.text() : text_ref{"_", 1});
    put_phrase(sink, is_bare ? "" : "=(");
    for (std::size_t i = 0; i != count; ++i) {
      const tile_factor& next = table.factors[places[i]];
      put_phrase(sink, i == 0 ? "" : " ");
      put_phrase(sink, table.names.name(places[i]).text());
      if (!is_tile && next.axis != copies) continue;
      sink.put('=');
      put_number(sink, next.extent);
    }
    put_phrase(sink, is_bare ? "" : ")");
  };
  std::size_t places[max_factors]{};
  for (std::size_t axis = 0; axis != table.tile.rank; ++axis) {
    put_phrase(sink, axis == 0 ? "" : ", ");
    put_group(table.tile.name(axis), places, table.sort_along(axis, places), true);
  }
  for (std::size_t holder = 0, place = 0; holder != table.holders.rank; ++holder) {
    put_phrase(sink, holder == the_thread ? " -> " : ", ");
    std::size_t count = 0;
    for (; place != table.count() && table.factors[place].holder == holder; ++place) places[count++] = place;
    put_group(table.holders.name(holder), places, count, false);
  }
}
}  // namespace dimlit::detail
