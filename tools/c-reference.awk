# Turns sandpit.h into docs/c-api.md. A comment at the start of a line becomes a paragraph, or a heading if it begins with "#", and what
# follows it becomes a block of code.
function end_code() {
  if (in_code) print "```"
  in_code = 0
}

BEGIN {
  print "# The C API\n"
  print "The C API runs sandpit's pathfinding, its behavior trees, or a whole playground scene inside your own game. This page lists every"
  print "function, and [Put it in your game](your-game.md) shows how to build and link the library. This program runs the stealth preset"
  print "for one second, and prints what the thief is doing:\n"
  print "```c"
  print "#include <sandpit/sandpit.h>"
  print "#include <stdio.h>\n"
  print "int main(void) {"
  print "  sandpit_world* world = sandpit_open(\"stealth\", NULL);"
  print "  if (world == NULL) {"
  print "    puts(sandpit_error());"
  print "    return 1;"
  print "  }"
  print "  sandpit_step(world, SANDPIT_TICKS_PER_SECOND);"
  print "  puts(sandpit_explain(world, sandpit_find_agent(world, \"thief\")));"
  print "  sandpit_close(world);"
  print "  return 0;"
  print "}"
  print "```\n"
  print "`tools/update-docs.sh` makes this page from the comments in [sandpit.h](../bindings/c/include/sandpit/sandpit.h)."
}
/^\/\* # / { has_begun = 1 }
/^#ifdef __cplusplus/ && has_begun { exit }
!has_begun { next }

/^\/\*/ { end_code(); print ""; in_comment = 1 }
in_comment {
  if (sub(/ *\*\/$/, "")) in_comment = 0
  sub(/^(\/\*| \*) ?/, "")
  sub(/^# /, "## ")
  if (in_comment || $0 != "") print
  next
}

/^static inline/ { in_body = 1; sub(/^static inline /, ""); sub(/ \{$/, ";"); emit(); next }
in_body { if ($0 == "}") in_body = 0; next }
$0 == "" { if (in_code) is_after_blank = 1; next }
{
  if (sub(/^SANDPIT_API /, "")) indent = "            "
  else if (indent != "") sub("^" indent, "")
  if ($0 ~ /;$/) indent = ""
  emit()
}
END { end_code() }

function emit() {
  if (!in_code) print "\n```c"
  else if (is_after_blank) print ""
  in_code = 1
  is_after_blank = 0
  print
}
