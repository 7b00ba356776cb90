#pragma once
#include <algorithm>
#include <cstddef>
#include <memory_resource>

/// The heap, with a count of what is asked of it.
class counted_memory : public std::pmr::memory_resource {
 public:
  std::size_t allocations = 0;
  std::size_t bytes = 0;
  std::size_t most_bytes = 0;

 private:
  void* do_allocate(std::size_t size, std::size_t alignment) override {
    ++allocations;
    most_bytes = std::max(most_bytes, bytes += size);
    return std::pmr::new_delete_resource()->allocate(size, alignment);
  }

  void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
    bytes -= size;
    std::pmr::new_delete_resource()->deallocate(block, size, alignment);
  }

  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};
