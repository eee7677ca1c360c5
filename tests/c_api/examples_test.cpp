#include "tests/c_api/game.hpp"
#include "tests/support/process.hpp"

// The examples and the wrappers, as programs over the shared library.
namespace sandpit::test {
namespace {

const std::string build_folder = SANDPIT_BUILD_DIR;

std::string output_of(const Names& command) {
  Process process(command, {"LD_LIBRARY_PATH=" + build_folder});
  EXPECT_EQ(process.wait(), 0) << process.out() << process.err();
  return process.out();
}

TEST(CExamples, TheManualsGuardNoticesAndChasesThePlayer) {
  const std::string source = io::read_file(source_path("examples/c/guard.c"));
  EXPECT_LT(std::ranges::count(source, '\n'), 40);
  EXPECT_TRUE(has_text(io::read_file(source_path("docs/your-game.md")), source));
  EXPECT_TRUE(
      has_text(output_of({build_folder + "/sandpit_guard", source_path("examples/playground/guard.json")}),
               "guard is in Chase, since CanSee succeeded"));
}

TEST(CExamples, TheBrainFiresAndReloads) {
  EXPECT_TRUE(has_text(output_of({build_folder + "/sandpit_turret", source_path("examples/c/Turret.json")}),
                       "fires at 4, 1, 9"));
}

TEST(CExamples, TheLibraryExportsJustWhatTheHeaderDeclaresAndTheReferenceIsCurrent) {
  SKIP_UNDER_SANITIZERS();
  const std::string header = source_path("bindings/c/include/sandpit/sandpit.h");
  EXPECT_EQ(output_of({"sh", "-c", R"(nm -D --defined-only -j "$0/libsandpit.so" | sort)", build_folder}),
            output_of({"sh", "-c", R"(grep -oP '^SANDPIT_API .*?\Ksandpit_\w+(?=\()' "$0" | sort)", header}));
  EXPECT_EQ(output_of({"awk", "-f", source_path("tools/c-reference.awk"), header}),
            io::read_file(source_path("docs/c-api.md")))
      << "run tools/update-docs.sh";
}

TEST(CSharp, TheWrappersWorkUnderMono) {
  SKIP_UNDER_SANITIZERS();
  const TemporaryFolder folder;
  const auto run = [&](const std::string& program, const Names& arguments) {
    // C# 7.3 is what Unity has taken since 2018; this is the nearest that Mono's compiler knows.
    output_of({"mcs", "-langversion:7", "-warn:4", "-warnaserror", "-out:" + folder / "program.exe",
               source_path("bindings/csharp/Sandpit.cs"), source_path(program)});
    Names command{"mono", folder / "program.exe"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return output_of(command);
  };
  EXPECT_TRUE(has_text(run("examples/csharp/Guard.cs", {source_path("examples/playground/guard.json")}),
                       "guard is in Chase"));
  std::string hashes;
  for (const std::string& preset : playground_presets())
    hashes +=
        sandpit({"run", "playground", "--preset", preset, "--ticks", "300"}).json().text_at("hash") + "\n";
  EXPECT_EQ(run("tests/c_api/WrapperTest.cs", playground_presets()), hashes);
}

}  // namespace
}  // namespace sandpit::test
