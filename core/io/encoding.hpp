#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace sandpit::io {

/// The UTF-16 or UTF-32 that a text's first four bytes show it to be in, by its name; or else nothing.
std::string wide_encoding_of(std::string_view start);

/// Turns a text into UTF-8, a piece at a time.
class Decoder {
 public:
  /// Throws InputError if there is no encoding of that name.
  explicit Decoder(const std::string& encoding);
  ~Decoder();

  /// Moves characters from the front of `bytes` to the end of `text`, and leaves one that is not yet whole.
  /// False if it stopped at bytes that the encoding does not have.
  bool decode(std::string& bytes, std::string& text);

 private:
  struct Converter;
  std::unique_ptr<Converter> converter_;
};

}  // namespace sandpit::io
