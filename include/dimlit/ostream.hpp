#pragma once
#include <dimlit/shape.hpp>
#include <ostream>

// Streams shapes, layouts, mappings, fixed strings, errors and results. Catch2 and GoogleTest find these too.
namespace dimlit {
/// Writes the text.
template <std::size_t Capacity>
std::ostream& operator<<(std::ostream& out, const fixed_string<Capacity>& value) {
  return out << value.view();
}

/// For another style, stream `to_string<style>(value)`.
template <detail::printable T>
std::ostream& operator<<(std::ostream& out, const T& value) {
  return out << dimlit::to_string(value).c_str();
}

/// Writes the message.
inline std::ostream& operator<<(std::ostream& out, const error& failure) { return out << failure.message(); }

/// Writes the value, or the error's message.
template <class T>
  requires requires(std::ostream& out, const T& value) { out << value; }
std::ostream& operator<<(std::ostream& out, const result<T>& outcome) {
  return outcome ? out << *outcome : out << "error: " << outcome.error();
}

/// Writes that it succeeded, or the error's message.
inline std::ostream& operator<<(std::ostream& out, const std::same_as<result<void>> auto& outcome) {
  return outcome ? out << "success" : out << "error: " << outcome.error();
}
}  // namespace dimlit
