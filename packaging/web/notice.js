// What the page itself tells the user: a notice over the editor, and a cover once the editor has stopped.
const element = (id) => document.getElementById(id);

const causeOf = (failure) => (failure === "QuotaExceededError" ? "This browser's storage is full" : `This browser's storage cannot be used (${failure})`);

export function stopWith(message, { offersDownload = false } = {}) {
  element("cover").hidden = false;
  element("progress").hidden = true;
  element("message").textContent = message;
  element("rescue").hidden = !offersDownload;
}

export class Notice {
  #storage = "";
  #news = "";
  #wasCleared = false;

  // `downloadWork` returns how many scenes it has downloaded.
  constructor(downloadWork) {
    element("dismiss").addEventListener("click", () => {
      [this.#news, this.#wasCleared] = ["", false];
      element("notice").hidden = true;
      element("canvas").focus();
    });
    for (const id of ["download", "rescue"]) {
      element(id).addEventListener("click", () => {
        if (downloadWork() === 0) this.warn("There is no unsaved work to download.");
        element("canvas").focus();
      });
    }
  }

  warn(message) {
    this.#news = message;
    this.#show();
  }

  // It lasts as long as the failures do.
  showFailures({ workFailure, fileFailure }) {
    if (workFailure) this.#storage = `${causeOf(workFailure)}, so your latest work is not kept, and would be lost with this tab.`;
    else if (fileFailure) this.#storage = `${causeOf(fileFailure)}, so a file that you opened or saved will not be here after a reload.`;
    else this.#storage = "";
    this.#show();
  }

  showCleared() {
    this.#wasCleared = true;
    this.#show();
  }

  #show() {
    const cleared = this.#wasCleared ? "This browser's storage was cleared. Only the work in the tabs that are open is left." : "";
    const text = [cleared, this.#storage, this.#news].filter((sentence) => sentence).join(" ");
    element("notice-text").textContent = text;
    element("download").hidden = !cleared && !this.#storage;
    element("notice").hidden = !text;
  }
}
