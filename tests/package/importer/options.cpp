// An importer that wants its indices checked. It must be refused, unless the module checks them.
#define DIMLIT_CHECK_BOUNDS 1
import dimlit;

int main() {
  const int cells[4] = {};
  try {
    static_cast<void>(dimlit::view{+cells, dimlit::shape<"N=?">{2}}(3));
  } catch (const dimlit::shape_error& failure) {
    return failure.code() == dimlit::errc::out_of_bounds ? 0 : 1;
  }
  return 1;
}
