// Stands in for libFuzzer in other builds: gives the fuzzer each file that is named.
#include "fuzz.h"

int main(int count, char **paths) {
  static uint8_t bytes[1 << 16];
  REQUIRE(count > 1);
  for (int i = 1; i < count; i++) {
    FILE *stream = fopen(paths[i], "rb");
    REQUIRE(stream);
    size_t length = fread(bytes, 1, sizeof bytes, stream);
    fclose(stream);
    puts(paths[i]);
    LLVMFuzzerTestOneInput(bytes, length);
  }
  return 0;
}
