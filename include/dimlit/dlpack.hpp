#pragma once
#include <dimlit/errors/compile_error.hpp>
//
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <dimlit/dyn_view.hpp>
#include <dimlit/integrations/dlpack_dtype.hpp>

// Views of DLPack tensors, and back. Neither direction takes ownership or calls a deleter.
namespace dimlit {
template <std::size_t Rank>
class dlpack_tensor;

namespace detail {
template <class S>
struct imported {
  template <class T>
  using view_of = strided_view<T, S>;
};

template <>
struct imported<dyn_shape> {
  template <class T>
  using view_of = dyn_view<T>;
};

template <class T, class S>
using imported_view = typename imported<S>::template view_of<T>;

template <class S>
result<S> import_extents(const DLTensor& tensor) {
  if constexpr (typed<S>) {
    return [&]<std::size_t... Axis>(std::index_sequence<Axis...>) {
      return dimlit::try_make<S>(tensor.shape[Axis]...);
    }(std::make_index_sequence<S::rank()>{});
  } else {
    return dimlit::try_make<S>(std::span{tensor.shape, static_cast<std::size_t>(tensor.ndim)});
  }
}

/// A stride that is never used need not fit the index type. It becomes 0 if it does not.
template <class S>
auto import_strides(const DLTensor& tensor, const S& extents) {
  const auto if_packed = dimlit::packed(extents);
  const auto dense = if_packed.strides();
  std::array<std::int64_t, most_dimensions<S>() + 1> strides{};
  for (std::size_t axis = 0; axis != extents.rank(); ++axis) {
    const std::int64_t given =
        tensor.strides == nullptr ? static_cast<std::int64_t>(dense[axis]) : tensor.strides[axis];
    constexpr std::int64_t largest = largest_index<typename S::index_type>;
    const bool fits = given <= largest && given >= (std::is_signed_v<typename S::index_type> ? -largest : 0);
    strides[axis] = fits || (tensor.shape[axis] > 1 && extents.size() != 0) ? given : 0;
  }
  return strides;
}

/// A tensor's device, read as a number because a producer may know of more devices than this header.
[[nodiscard]] inline std::int32_t device_code(const DLTensor& tensor) noexcept {
  std::int32_t code = 0;
  std::memcpy(&code, &tensor.device.device_type, sizeof code);
  return code;
}

/// Whether code on `wanted` can index memory on `device`. Pinned and managed memory serves the host too.
[[nodiscard]] constexpr bool can_reach(DLDeviceType wanted, std::int32_t device) noexcept {
  if (wanted == kDLCPU && (device == kDLCUDAHost || device == kDLROCMHost)) return true;
  return device == wanted || (device == kDLCUDAManaged && (wanted == kDLCPU || wanted == kDLCUDA));
}

template <class T, class S>
result<imported_view<T, S>> import_dlpack(const DLTensor& tensor, DLDeviceType device, std::uint64_t flags = 0) {
  const auto wrong = [](error&& failure = error{errc::wrong_tensor}) { return sentence{&failure} << "from_dlpack: "; };
  const auto within = [&](const error& cause) -> error {
    return wrong(error{cause.code()}) << text_ref{cause.message()};
  };
  constexpr DLDataType dtype = dlpack_dtype<std::remove_cv_t<T>>;
  if (tensor.dtype.code != dtype.code || tensor.dtype.bits != dtype.bits || tensor.dtype.lanes != dtype.lanes) {
    return {wrong() << "the tensor holds " << dtype_text{tensor.dtype} << ", not " << dtype_text{dtype}};
  }
  if (!fills_element<std::remove_cv_t<T>> && (flags & dlpack_flags<T> & dlpack_padded) == 0) {
    return {wrong() << "the tensor packs elements of " << dtype.bits * dtype.lanes << " bits, but the element type has "
                    << 8 * sizeof(T) << "; use one whose lanes fill it"};
  }
  if (dtype.bits < 8 && (flags & ~dlpack_flags<T> & dlpack_padded) != 0) {
    return {wrong() << "the tensor pads each lane to a byte, so the element type needs " << counted{dtype.lanes, "byte"}
                    << ", not " << size_text{elements<T>::bits}};
  }
  if ((flags & dlpack_read_only) != 0 && !std::is_const_v<T>) {
    return {wrong() << "the tensor is read-only, so the element type must be const"};
  }
  if (!can_reach(device, device_code(tensor))) {
    return {wrong() << "the tensor is on device type " << device_code(tensor) << ", not " << static_cast<int>(device)};
  }
  if (device == kDLOpenCL || device == kDLVulkan || device == kDLMetal) {
    return {wrong() << "on device type " << static_cast<int>(device) << ", data is a handle and not an address"};
  }
  if constexpr (typed<S>) {
    if (std::cmp_not_equal(tensor.ndim, S::rank())) {
      return {wrong(error{errc::rank_mismatch}) << access::pattern<S>() << " has " << counted{S::rank(), "dimension"}
                                                << " but the tensor has " << tensor.ndim};
    }
  }
  if (tensor.ndim < 0) return {wrong() << "the tensor has " << tensor.ndim << " dimensions"};
  if (tensor.shape == nullptr && tensor.ndim != 0) return {wrong() << "the tensor's shape is a null pointer"};

  const auto extents = import_extents<S>(tensor);
  if (!extents) return within(extents.error());
  if (!typed<S> && extents->rank_dynamic() != 0) return {wrong() << "the tensor has a negative extent"};
  const auto strides = import_strides(tensor, *extents);
  const auto mapping = dimlit::try_strided(*extents, std::span{strides.data(), extents->rank()});
  if (!mapping) return within(mapping.error());
  if (extents->size() == 0) return imported_view<T, S>{valid_tag{}, {}, *mapping};

  if (tensor.data == nullptr) return {wrong() << "the data of " << access::ref(*extents) << " is a null pointer"};
  if (tensor.byte_offset > std::uint64_t{PTRDIFF_MAX} ||
      std::cmp_greater(mapping->required_span_size(), (PTRDIFF_MAX - tensor.byte_offset) / sizeof(T))) {
    return {wrong(error{errc::overflow}) << "a span of " << mapping->required_span_size() << " elements at byte offset "
                                         << tensor.byte_offset << " does not fit the address space"};
  }
  void* const origin = static_cast<char*>(tensor.data) + tensor.byte_offset;
  if (reinterpret_cast<std::uintptr_t>(origin) % alignof(T) != 0) {
    return {wrong() << "the data at byte offset " << tensor.byte_offset << " is not aligned to " << alignof(T)
                    << " bytes"};
  }
  return imported_view<T, S>{typename elements<T>::data{static_cast<typename elements<T>::unit*>(origin)}, *mapping};
}

template <class T, class S>
auto import_dlpack(const DLManagedTensor& managed, DLDeviceType device) {
  std::uint64_t flags = std::size(flag_marks) - 1;
  while (flags != 0 && managed.manager_ctx != flag_marks + flags) --flags;
  return import_dlpack<T, S>(managed.dl_tensor, device, flags);
}

template <class T, class S, std::size_t Rank>
auto import_dlpack(const dlpack_tensor<Rank>& exported, DLDeviceType device) {
  return import_dlpack<T, S>(exported.managed(), device);
}

#if defined(DLPACK_MAJOR_VERSION)
template <class T, class S>
result<imported_view<T, S>> import_dlpack(const DLManagedTensorVersioned& managed, DLDeviceType device) {
  // Under another major version, nothing but the version and the deleter may be read.
  if (managed.version.major != DLPACK_MAJOR_VERSION) {
    return {say(error{errc::wrong_tensor}) << "from_dlpack: the tensor has major version " << managed.version.major
                                           << ", not " << DLPACK_MAJOR_VERSION};
  }
  return import_dlpack<T, S>(managed.dl_tensor, device, managed.flags);
}
#endif

template <class Tensor>
concept dlpack_source =
    std::is_convertible_v<const Tensor&, DLTensor> || requires(const Tensor& managed) { managed.dl_tensor; };

/// DLPack has one stride for each dimension.
struct to_dlpack_rule : gives_nothing {
  static constexpr const char* name = "to_dlpack";
  static constexpr kinds takes = kind::mapping;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const mapping_ref& mapping) noexcept {
    require_strides(mode_list<Number>{context, mapping});
  }
};
}  // namespace detail

/// The extents and strides that a DLTensor points to. The tensors it gives last as long as it does.
template <std::size_t Rank>
class dlpack_tensor {
 public:
  template <any_view View>
  dlpack_tensor(const View& v, DLDevice device) noexcept
      : data_(v.size() == 0 ? nullptr
                            : const_cast<std::remove_cv_t<typename View::element_type>*>(detail::data_at_origin(v))),
        device_(device),
        dtype_(dlpack_dtype<std::remove_cv_t<typename View::element_type>>),
        flags_(detail::dlpack_flags<typename View::element_type>) {
    for (std::size_t axis = 0; axis != Rank; ++axis) {
      extents_[axis] = static_cast<std::int64_t>(v.shape().extents()[axis]);
      strides_[axis] = static_cast<std::int64_t>(v.mapping().strides()[axis]);
    }
    // An extent of 1 never uses its stride, but consumers such as TMA want it to span the next dimension.
    for (std::size_t next = Rank; next-- > 1;) {
      const std::int64_t span = detail::saturating_multiply(extents_[next], strides_[next]);
      if (extents_[next - 1] == 1 && strides_[next - 1] < span && span != INT64_MAX) strides_[next - 1] = span;
    }
  }

  [[nodiscard]] DLTensor tensor() const& noexcept {
    return {data_, device_, static_cast<int>(Rank), dtype_, extents_, strides_, 0};
  }
  void tensor() const&& = delete;
  operator DLTensor() const noexcept DIMLIT_DETAIL_BORROWS { return tensor(); }

  /// With no deleter.
  [[nodiscard]] DLManagedTensor managed() const& noexcept {
    return {tensor(), flags_ == 0 ? nullptr : detail::flag_marks + flags_, nullptr};
  }
  void managed() const&& = delete;

#if defined(DLPACK_MAJOR_VERSION)
  /// With no deleter, and with flags for const and for padded elements.
  [[nodiscard]] DLManagedTensorVersioned versioned() const& noexcept {
    return {{DLPACK_MAJOR_VERSION, DLPACK_MINOR_VERSION}, nullptr, nullptr, flags_, tensor()};
  }
  void versioned() const&& = delete;
#endif

 private:
  // DLTensor's pointers are not const.
  mutable std::int64_t extents_[Rank + 1]{};
  mutable std::int64_t strides_[Rank + 1]{};
  void* data_;
  DLDevice device_;
  DLDataType dtype_;
  std::uint64_t flags_;
};

/// `from_dlpack`, returning its error in place of raising it.
template <detail::dlpack_element T, detail::literal Shape, detail::integer Index = std::int64_t,
          detail::dlpack_source Tensor>
auto try_from_dlpack([[maybe_unused]] const Tensor& tensor, [[maybe_unused]] DLDeviceType device = kDLCPU) {
  if constexpr (detail::parsed_literal<Shape, detail::grammar::shape, detail::largest_index<Index>>::value.is_valid) {
    return detail::import_dlpack<T, detail::shape_or_refusal<Shape, Index>>(tensor, device);
  } else {
    return result<void>{detail::explain_text<Tensor>(Shape, detail::grammar::shape, detail::largest_index<Index>)};
  }
}

/// Checks a DLTensor, DLManagedTensor or DLManagedTensorVersioned, and views it. `device` is where the view will be
/// used.
template <detail::dlpack_element T, detail::literal Shape, detail::integer Index = std::int64_t,
          detail::dlpack_source Tensor>
[[nodiscard]] auto from_dlpack([[maybe_unused]] const Tensor& tensor, [[maybe_unused]] DLDeviceType device = kDLCPU) {
  using shape_type = decltype(checked_type(static_cast<detail::shape_or_refusal<Shape, Index>*>(nullptr)));
  if constexpr (detail::is_placeholder<shape_type>) {
    return shape_type{};
  } else {
    return detail::import_dlpack<T, shape_type>(tensor, device).value();
  }
}

/// `from_dlpack`, returning its error in place of raising it.
template <detail::dlpack_element T, detail::dlpack_source Tensor>
result<dyn_view<T>> try_from_dlpack(const Tensor& tensor, DLDeviceType device = kDLCPU) {
  return detail::import_dlpack<T, dyn_shape>(tensor, device);
}

/// Checks a tensor of any rank, and gives a `dyn_view` that has no names.
template <detail::dlpack_element T, detail::dlpack_source Tensor>
[[nodiscard]] dyn_view<T> from_dlpack(const Tensor& tensor, DLDeviceType device = kDLCPU) {
  return dimlit::try_from_dlpack<T>(tensor, device).value();
}

/// Describes a view that is not nested or swizzled. Strides are always written.
template <any_view View>
  requires detail::dlpack_element<detail::stored_element<View>>
[[nodiscard]] auto to_dlpack(View&& v, DLDevice device = {kDLCPU, 0}) noexcept {
  [[maybe_unused]] auto checked = detail::run<detail::to_dlpack_rule>({}, v.mapping());
  if constexpr (detail::own_mapping<decltype(v.mapping())>) {
    return dlpack_tensor<detail::operand_type<View>::rank()>{detail::operand(static_cast<View&&>(v)), device};
  } else {
    return checked;
  }
}

/// Says what to pass.
template <detail::other_than<detail::kind::typed_view> Wrong>
constexpr auto to_dlpack(const Wrong& /*wrong*/, DLDevice /*device*/ = {}) noexcept {
  return refuse(detail::wrong_operand<"to_dlpack", detail::kind::typed_view, Wrong>);
}
}  // namespace dimlit
