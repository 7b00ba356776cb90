// Uses each header that needs no other library. The single header is all of them.
#include <dimlit/dimlit.hpp>
#if !defined(DIMLIT_SINGLE_HEADER)
#include <dimlit/algebra.hpp>
#include <dimlit/draw.hpp>
#include <dimlit/dyn_view.hpp>
#include <dimlit/nvidia.hpp>
#include <dimlit/shape_table.hpp>
#include <dimlit/symbolic.hpp>
#endif

namespace dl = dimlit;

namespace {
constexpr int cells[] = {0, 1, 2, 3, 4, 5};
static_assert(dl::equivalent(dl::coalesce(dl::mapping<"(2, 3):(1, 2)">{}), dl::mapping<"6:1">{}));
static_assert(dl::dyn_view{cells, dl::dyn_shape{2, 3}}(1, 2) == 5);
static_assert(dl::bind(dl::parse_symbolic("2*n, 3"), "n=4") == dl::dyn_shape{8, 3});
static_assert(sizeof(dl::shape_id) == 4);
static_assert(dl::nvidia::mma<16, 8, 16>::c.threads() == 32);
static_assert(DIMLIT_VERSION_MINOR >= 2 || DIMLIT_VERSION_MAJOR > 0);
}  // namespace

int main() { return dl::draw(dl::mapping<"(1, 2):(1, 7)">{}).ends_with("0 | 0 7\n") ? 0 : 1; }
