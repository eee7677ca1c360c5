# Reads "KEY<tab>SETTINGS<tab>FILE" lines, and prints groups of "KEY:FILE" that clang-tidy can take as one: they have the
# same settings, and no private name in common. It only guesses the names; a group that does not compile is split up.
function read_names(file, line, is_private) {
  split("", names)
  is_alone = file ~ /^(examples|tests\/fuzz)\//
  while ((getline line < file) > 0) {
    if (line ~ /^(#define|int main)/) is_alone = 1
    if (line ~ /^using namespace/) names["using"]
    if (line == "namespace {") is_private = 1
    if (line == "}  // namespace") is_private = 0
    if (!is_private || line !~ /^[a-zA-Z]/ || line ~ /^(namespace|template|TEST|using sim::)/) continue
    sub(/ *([({=;]|: ).*/, "", line)
    sub(/ final *$/, "", line)
    sub(/.*[^a-zA-Z0-9_]/, "", line)
    names[line]
  }
  close(file)
}

function fits(group, name) {
  if (is_alone || settings[group] != $2 || size[group] >= 12) return 0
  for (name in names) if ((group, name) in taken) return 0
  return 1
}

BEGIN { FS = "\t" }
{
  read_names($3)
  for (group = 1; group <= groups && !fits(group); group++) continue
  if (group > groups) settings[++groups] = is_alone ? "" : $2
  size[group]++
  members[group] = members[group] (size[group] > 1 ? " " : "") $1 ":" $3
  for (name in names) taken[group, name]
}
END { for (group = 1; group <= groups; group++) print members[group] }
