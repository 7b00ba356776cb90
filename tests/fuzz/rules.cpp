#include "properties.hpp"

namespace {
dl::window read_window(input& in) {
  const auto list = [&] {
    std::vector<std::int64_t> numbers(in.below(3) == 0 ? 0 : in.below(2) == 0 ? 1 : in.below(5));
    for (std::int64_t& number : numbers) number = in.integer();
    return numbers;
  };
  return {list(),
          list(),
          list(),
          list(),
          list(),
          list(),
          static_cast<dl::padding>(in.below(3)),
          static_cast<dl::rounding>(in.below(3)),
          in.below(2) == 0 ? 1 : in.integer()};
}

/// Not `dynamic`, which a typed result refuses and a run-time one takes.
std::int64_t known(std::int64_t number) { return number == dl::dynamic ? number + 1 : number; }

using Image = dl::shape<"N=?, C=3, H=?, W=?">;

/// A typed call runs a traced program, and must agree with the engine, messages included.
void require_typed_agrees(const Image& a, const Image& b, std::int64_t x, std::int64_t y, std::int64_t z) {
  const auto check = [&](auto rule) { REQUIRE(rule(a, b) == rule(dl::dyn_shape{a}, dl::dyn_shape{b})); };
  static constexpr dl::window wide{
      .size = 3, .stride = {2, 3}, .dilation = 2, .pad_after = 1, .rounding = dl::rounding::ceil};
  static constexpr dl::window exact{.stride = 2, .pad_before = 2, .rounding = dl::rounding::exact};
  check([](const auto& p, const auto& q) { return dl::try_broadcast(p, q); });
  check([](const auto& p, const auto& q) { return dl::try_broadcast_to(p, q); });
  check([](const auto& p, const auto& q) { return dl::try_matmul(p, q); });
  check([](const auto& p, const auto& q) { return dl::try_concat<"H">(p, q, p); });
  check([](const auto& p, const auto& q) { return dl::try_stack<1>(p, q); });
  check([](const auto& p, const auto& q) { return dl::try_gather<"C">(p, q); });
  check([](const auto& p, const auto& q) { return dl::try_einsum<"aiij,b...k->ab...">(p, q); });
  check([](const auto& p, const auto& q) { return dl::try_conv<exact>(p, dl::rename<"N -> O, C -> I">(q)); });
  check([](const auto& p, const auto& q) { return dl::try_conv_transpose<exact>(p, dl::rename<"N -> O, C -> I">(q)); });
  check([](const auto& p, const auto& /*q*/) { return dl::try_pool<wide>(p); });
  check([](const auto& p, const auto& /*q*/) { return dl::try_reshape<"N, 6, -1">(p); });
  check([](const auto& p, const auto& /*q*/) { return dl::try_reshape<"4, 3">(p); });
  check([](const auto& p, const auto& /*q*/) { return dl::try_rearrange<"N C (H p) W -> (N p) H (W C)", "p=2">(p); });
  check([](const auto& p, const auto& /*q*/) { return dl::try_slice<"H", -3, 5, 2>(p); });
  check([&](const auto& p, const auto& /*q*/) { return dl::try_slice<"H">(p, x, y, z); });
  check([&](const auto& p, const auto& /*q*/) { return dl::try_pad<"W">(p, known(x), known(y)); });
  check([&](const auto& p, const auto& /*q*/) { return dl::try_repeat<"C">(p, known(x)); });
  check([&](const auto& p, const auto& /*q*/) { return dl::try_split<"W">(p, known(x)); });
  check([](const auto& p, const auto& q) { return dl::try_index<"N, H">(p, q, p); });
  check([](const auto& p, const auto& q) { return dl::try_take_along_axis<"H">(p, q); });
  check([&](const auto& p, const auto& /*q*/) { return dl::try_resize<"W">(p, known(x), known(y)); });
  check([&](const auto& p, const auto& /*q*/) { return dl::try_unfold<"W">(p, known(x), known(y)); });
  const auto counted = dl::try_arange(known(x), known(y), known(z));
  REQUIRE(!counted || z != 1 || counted->size() == (y > x ? known(y) - known(x) : 0));
}
}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  input in{data, size};
  const unsigned choice = in.below(26);
  const unsigned hide_a = in.below(256);
  const unsigned hide_b = in.below(256);
  const std::int64_t n[] = {in.integer(), in.integer(), in.integer(), in.integer(), in.integer(), in.integer()};
  if (choice == 20) {
    const auto a = dl::try_make<Image>(n[0], n[1], n[2]);
    const auto b = dl::try_make<Image>(n[3], n[4], n[5]);
    const std::int64_t arguments[] = {in.integer(), in.integer(), in.integer()};
    if (a && b) require_typed_agrees(*a, *b, arguments[0], arguments[1], arguments[2]);
    return 0;
  }
  const std::span list{n, in.below(7)};
  const dl::dyn_shape first = in.shape();
  const dl::dyn_shape second = in.shape();
  const dl::window window = read_window(in);
  const auto rule = [&](const dl::dyn_shape& a, const dl::dyn_shape& b) {
    // Where extents are hidden, an argument may be too.
    const auto amount = [&](std::int64_t x) {
      return a.rank_dynamic() != 0 && hide_b % 2 != 0 ? dl::dynamic : known(x);
    };
    std::vector<std::int64_t> target;
    for (const std::int64_t extent : list) target.push_back(target.empty() ? amount(extent) : known(extent));
    switch (choice) {
      case 0:
        return dl::try_broadcast(a, b, a);
      case 1:
        return dl::try_broadcast_to(a, b);
      case 2:
        return dl::try_broadcast_by_name(a, b);
      case 3:
        return dl::try_matmul(a, b);
      case 4:
        return dl::try_transpose(a, list);
      case 5:
        return dl::try_reshape(a, target);
      case 6:
        return dl::try_concat(n[0], a, b, a);
      case 7:
        return dl::try_stack(n[0], a, b);
      case 8:
        return dl::try_split(a, n[0], amount(n[1]));
      case 9:
        return dl::try_squeeze(a, n[0]).and_then([&](const auto& s) { return dl::try_unsqueeze(s, n[1]); });
      case 10:
        return dl::try_flatten(a, n[0], n[1]);
      case 11:
        return hide_b % 2 == 0 ? dl::try_reduce(a, list) : dl::try_reduce(a, list, dl::keep);
      case 12:
        return dl::try_slice(a, n[0], n[1], n[2], n[3]);
      case 13:
        return dl::try_pad(a, n[0], amount(n[1]), known(n[2]));
      case 14:
        return dl::try_repeat(a, n[0], amount(n[1]));
      case 15:
        return dl::try_gather(a, n[0], b);
      case 16:
        return dl::try_conv(a, b, window);
      case 17:
        return dl::try_conv_transpose(a, b, window);
      case 18:
        return dl::try_pool(a, window);
      case 21:
        return dl::try_index(a, list, b);
      case 22:
        return dl::try_take_along_axis(a, n[0], b);
      case 23:
        return dl::try_resize(a, n[0], amount(n[1]), known(n[2]));
      case 24:
        return dl::try_unfold(a, n[0], amount(n[1]), known(n[2]));
      case 25:
        return dl::try_split_with_sizes(a, n[0], target).transform([](const auto& parts) {
          return parts[parts.size() - 1];
        });
      default:
        return dl::try_refine(a, b);
    }
  };
  require_rule(rule, first, second, hide_a, hide_b);
  return 0;
}
