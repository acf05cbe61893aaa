// A list of any length, of which only the rows in view exist. Text only ever enters as text nodes.
'use strict';

const ROW_HEIGHT = 18, SPARE_ROWS = 4, LONGEST_ROW = 2000;

/** Shows control characters, and those that would reorder the text around them. */
function visible(text) {
  return text.replace(/[\0-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
                      c => `\\u{${c.charCodeAt(0).toString(16)}}`);
}

function clipped(text) {
  return text.length > LONGEST_ROW ? text.slice(0, LONGEST_ROW) + '…' : text;
}

function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  made.className = classes;
  made.append(...children.map(child => child instanceof Node ? child : visible(String(child))));
  return made;
}

function span(classes, ...children) { return element('span', classes, ...children); }

class List {
  /** `makeRow(item, index)` gives a row's element; `pick(item, index, target)` hears of a click. */
  constructor(id, makeRow, pick) {
    this.box = document.getElementById(id);
    this.body = this.box.appendChild(element('div', ''));
    this.items = [];
    this.makeRow = makeRow;
    this.pick = pick;
    this.box.tabIndex = 0;
    this.box.addEventListener('scroll', () => this.render());
    this.box.addEventListener('click', event => {
      const row = event.target.closest('.row');
      if (row && getSelection().isCollapsed) this.choose(Number(row.dataset.index), event.target);
    });
    this.box.addEventListener('keydown', event => {
      const next = this.current + {ArrowUp: -1, ArrowDown: 1}[event.key];
      if (!(next in this.items)) return;
      event.preventDefault();
      this.choose(next, this.box);
    });
    new ResizeObserver(() => this.render()).observe(this.box);
  }

  show(items) {
    this.items = items;
    this.current = -1;
    this.body.style.height = `${items.length * ROW_HEIGHT}px`;
    this.box.scrollTo(0, 0);
    this.render();
  }

  choose(index, target) {
    this.reveal(index);
    this.pick(this.items[index], index, target);
  }

  /** The first row in view, and the one after the last. */
  inView() {
    const top = this.box.scrollTop;
    return [Math.floor(top / ROW_HEIGHT),
            Math.min(this.items.length, Math.ceil((top + this.box.clientHeight) / ROW_HEIGHT))];
  }

  /** The next `render` follows. */
  reveal(index) {
    if (!(index in this.items)) return;
    this.current = index;
    const top = index * ROW_HEIGHT, {scrollTop, clientHeight} = this.box;
    if (top < scrollTop || top + ROW_HEIGHT > scrollTop + clientHeight)
      this.box.scrollTop = Math.round((top - clientHeight / 2) / ROW_HEIGHT + 1) * ROW_HEIGHT;
  }

  render() {
    const [top, bottom] = this.inView(), first = Math.max(0, top - SPARE_ROWS);
    this.body.style.paddingTop = `${first * ROW_HEIGHT}px`;
    const items = this.items.slice(first, bottom + SPARE_ROWS);
    this.body.replaceChildren(...items.map((item, offset) => {
      const row = this.makeRow(item, first + offset);
      row.classList.add('row');
      row.dataset.index = first + offset;
      return row;
    }));
  }
}
