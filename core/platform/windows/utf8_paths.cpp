// The std::filesystem of MinGW's GCC 12 writes a path as UTF-8, but reads one in the C locale, a byte for a
// letter. So the linker is told to send its reading here, which mends every path that is made from text.
#include <codecvt>
#include <cwchar>

#ifdef SANDPIT_PATH_DECODER
namespace sandpit::platform {

/// Stands for `std::codecvt<wchar_t, char, std::mbstate_t>::do_in`.
std::codecvt_base::result decode_path(const void* facet, std::mbstate_t& state, const char* from,
                                      const char* from_end, const char*& from_next, wchar_t* to,
                                      wchar_t* to_end, wchar_t*& to_next) asm("__wrap_" SANDPIT_PATH_DECODER);

std::codecvt_base::result decode_path(const void* /*facet*/, std::mbstate_t& state, const char* from,
                                      const char* from_end, const char*& from_next, wchar_t* to,
                                      wchar_t* to_end, wchar_t*& to_next) {
  return std::codecvt_utf8_utf16<wchar_t>().in(state, from, from_end, from_next, to, to_end, to_next);
}

}  // namespace sandpit::platform
#endif
