// The functions of app/editor/shell/browser/page.hpp, over what page.js provides. Under Node there is no page.
addToLibrary({
  page_take_event: (fields) => {
    const event = Module.page.input.take();
    if (event) HEAPF64.set(event, fields / 8);
    return event ? 1 : 0;
  },
  page_has_events: () => Module.page.input.hasEvents(),
  page_is_on_a_mac: () => Module.page?.input.isOnAMac ?? false,
  page_has_stale_work: () => Module.page.hasStaleWork(),
  page_measure: (sizes) => HEAPF64.set(Module.page.measure(), sizes / 8),
  page_fetch_text: (which) => {
    const text = Module.page?.texts[which]();
    if (text === undefined) return -1;
    Module.fetchedText = new TextEncoder().encode(text);
    return Module.fetchedText.length;
  },
  page_copy_text: (bytes) => HEAPU8.set(Module.fetchedText, bytes),
  page_set_clipboard__deps: ["$UTF8ToString"],
  page_set_clipboard: (text) => void Module.page.input.copy(UTF8ToString(text)),
  page_set_title: (title) => void (document.title = UTF8ToString(title)),
  page_set_tab_note: (text) => history.replaceState({ ...history.state, note: UTF8ToString(text) }, ""),
  page_show_state: (cursor, isTyping) => Module.page.showState(UTF8ToString(cursor), isTyping !== 0),
  page_pick: (extensions, wantsFolder) => Module.page.pick(UTF8ToString(extensions), wantsFolder !== 0),
});
