from pathlib import Path

from page import PATIENCE_SECONDS, ROOT
from steps import Browser, choose, drop, native, paint, saved, started_in


def test_a_painted_wall_survives_steps_a_reload_and_a_download(browser: Browser) -> None:
    page = started_in(browser, "Pathfinding")
    paint(page)
    page.key("ArrowRight")
    after_one = page.state["hash"]
    page.key("ArrowRight")
    page.key("ArrowLeft")
    assert (page.state["tick"], page.state["hash"]) == (1, after_one)
    page.reload()
    page.wait_until(lambda: page.state["hash"] == after_one)
    assert page.state["dialog"] == ""
    assert native("run", saved(page, "mine"), "--ticks", 0)["hash"] == after_one
    page.reload()
    page.wait_until(lambda: page.state["hash"] == after_one)


def test_a_reload_shows_the_same_scene_and_keeps_the_work_in_others(browser: Browser) -> None:
    page = started_in(browser, "Pathfinding")
    paint(page)
    painted = page.state["hash"]
    page.click("combo:scene")
    page.click("row:Fleet")
    page.reload()
    page.settle()
    assert page.state["scene"] == "fleet"
    page.click("combo:scene")
    page.click("row:Pathfinding")
    assert page.state["hash"] == painted


def test_a_screenshot_shows_the_scene(browser: Browser) -> None:
    page = started_in(browser, "Pathfinding")
    choose(page, "Save screenshot…")
    page.type("shot")
    page.key("Enter")
    count_colours = """const [bytes, answer] = arguments;
        createImageBitmap(new Blob([new Uint8Array(bytes)])).then((image) => {
          const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
          context.drawImage(image, 0, 0);
          const pixels = context.getImageData(0, 0, image.width, image.height);
          answer(new Set(new Uint32Array(pixels.data.buffer)).size);
        });"""
    assert (
        page.driver.execute_async_script(count_colours, list(page.downloaded("shot.png").read_bytes())) > 50
    )


def test_an_edited_tree_and_script_are_kept(browser: Browser) -> None:
    page = started_in(browser, "A bare floor")
    page.click("node:root")
    page.click("button:add node")
    page.type("AlwaysFailure")
    page.key("Enter")
    page.click("workspace:script")
    page.click("button:new script")
    page.type("mine")
    page.key("Enter")
    page.click("input:code")
    page.key("a", control=True)
    script = "sandpit.metric{name = 'answer', value = function() return 42 end}"
    page.driver.execute_async_script("navigator.clipboard.writeText(arguments[0]).then(arguments[1])", script)
    page.key("v", control=True)
    page.type(" -- é")
    page.key("Enter", control=True)
    page.wait_until(lambda: page.state.get("metric:answer") == 42)
    page.reload()
    page.wait_until(lambda: page.state.get("metric:answer") == 42)
    text = saved(page, "built").read_text()
    assert "AlwaysFailure" in text
    assert f"{script} -- é" in text


def test_a_link_opens_at_the_same_hash_and_leaves_the_users_work_alone(browser: Browser) -> None:
    teacher = started_in(browser, "Pathfinding")
    paint(teacher)
    for _ in range(3):
        teacher.key("ArrowRight")
    choose(teacher, "Copy a link")
    fragment = "#" + teacher.clipboard().partition("#")[2]

    student = started_in(browser, "Pathfinding")
    paint(student, (56, 140))
    own = student.state["hash"]
    saved(student, "same-name")
    student.open(fragment)
    assert (student.state["tick"], student.state["hash"]) == (3, teacher.state["hash"])
    paint(student, (-250, 0))
    saved(student, "same-name")
    student.open()
    student.wait_until(lambda: student.state["hash"] == own)


def test_an_embedded_preset_has_only_its_viewport_and_timeline(browser: Browser) -> None:
    page = browser()
    page.open("#scene=playground&preset=stealth&tick=90&view=embed")
    page.wait_until(lambda: page.state["tick"] == 90)
    assert page.state["hash"] == native("run", "playground", "--preset", "stealth", "--ticks", 90)["hash"]
    assert "timeline:scrubber" in page.state["places"]
    assert not [name for name in page.state["places"] if name.startswith(("menu:", "tab:"))]
    assert not page.driver.find_element("id", "links").is_displayed()
    page.resize(600, 400, ratio=2)
    page.wait_until(lambda: page.driver.execute_script("return canvas.width") == 1200)
    page.wait_until(lambda: page.state["places"]["timeline:scrubber"][2] < 600)


def test_a_bad_link_and_a_scene_too_large_for_one_say_so(browser: Browser) -> None:
    page = browser()
    page.open("#data=AAAA")
    assert page.state["dialog"] == "This link cannot be opened"
    page.key("Escape")
    noise = ROOT / "build-web/noise.txt"
    rows = ("".join(".23456789#"[hash((x, y)) % 1009 % 10] for x in range(400)) for y in range(400))
    noise.write_text("\n".join(rows))
    drop(page, noise)
    choose(page, "Copy a link")
    assert page.state["dialog"] == "Too large for a link"


def test_files_from_linux_open_and_continue_bit_for_bit(browser: Browser, tmp_path: Path) -> None:
    path = tmp_path / "вечер.json"
    native("run", "playground", "--preset", "predators", "--ticks", 60, "--save", path)
    page = started_in(browser, "Pathfinding")
    drop(page, path)
    page.key("ArrowRight")
    assert page.state["hash"] == native("run", path, "--ticks", 1)["hash"]
    drop(page, ROOT / "tests/fixtures/treelog-errand.db3")
    page.wait_until(lambda: page.state["end_tick"] == 14)


def test_the_page_lives_through_a_long_seek_and_a_sweep(browser: Browser) -> None:
    page = browser()
    page.open("#scene=swarm&preset=flock&tick=100000000")
    page.wait_until(lambda: page.state["tick"] > 30)
    page.key("Home")
    assert page.state["tick"] == 0
    page.open("#scene=mingle")
    page.click("workspace:lab")
    page.click("button:Run")
    page.wait_until(lambda: {"button:Export CSV", "button:Run"} <= page.state["places"].keys())


def test_the_browser_keeps_its_own_shortcuts(browser: Browser) -> None:
    page = started_in(browser, "Space Monster")
    is_taken = """const event = new KeyboardEvent("keydown", {...arguments[0], cancelable: true});
                  return !dispatchEvent(event)"""
    for key in "rlft0":
        assert not page.driver.execute_script(
            is_taken, {"key": key, "code": f"Key{key.upper()}", "ctrlKey": True}
        )
    assert not page.driver.execute_script(is_taken, {"key": "F5", "code": "F5"})
    assert page.driver.execute_script(is_taken, {"key": "z", "code": "KeyZ", "ctrlKey": True})


def test_without_webgl_2_it_says_so(browser: Browser) -> None:
    page = browser(has_webgl=False)
    page.driver.get(page.site)
    assert "WebGL 2" in page.driver.find_element("id", "message").text


def test_the_manual_is_a_click_away_and_is_not_loaded_with_the_editor(browser: Browser) -> None:
    page = started_in(browser, "Pathfinding")
    loaded = page.driver.execute_script("return performance.getEntriesByType('resource').map((r) => r.name)")
    assert page.site + "sandpit.wasm" in loaded
    assert all(name.startswith(page.site) and "/manual/" not in name for name in loaded)
    link = page.driver.find_element("link text", "Manual")
    canvas = page.driver.find_element("id", "canvas").rect
    assert link.rect["y"] >= canvas["y"] + canvas["height"]

    editor = page.driver.current_window_handle
    link.click()
    page.wait_until(lambda: len(page.driver.window_handles) == 2)
    page.driver.switch_to.window(next(tab for tab in page.driver.window_handles if tab != editor))
    page.driver.implicitly_wait(PATIENCE_SECONDS)
    page.driver.find_element("css selector", "nav a[href='docs/tutorial.html']").click()
    page.driver.find_element("css selector", "nav a[href='tutorial.html'][aria-current]")
    page.resize(390, 800)
    width = "document.documentElement"
    assert page.driver.execute_script(f"return {width}.scrollWidth <= {width}.clientWidth")
