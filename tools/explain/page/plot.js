// Live registers along the assembly, with the lit instructions and the part in view marked.

class Plot {
  /** `pick(index)` hears of a click, and `point(index)` of the pointer; null once it has left. */
  constructor(pick, point) {
    this.canvas = document.getElementById('plot');
    this.code = [];
    for (const [type, hear] of [['click', pick], ['mousemove', point]])
      this.canvas.addEventListener(type, event => this.code.length && hear(this.indexAt(event)));
    this.canvas.addEventListener('mouseleave', () => point(null));
  }

  static MARGIN = {left: 40, right: 52, top: 10, bottom: 12};

  width() { return this.canvas.clientWidth - Plot.MARGIN.left - Plot.MARGIN.right; }

  indexAt(event) {
    const index = Math.floor((event.offsetX - Plot.MARGIN.left) / this.width() * this.code.length);
    return Math.max(0, Math.min(this.code.length - 1, index));
  }

  show(code) {
    const peak = key => code.reduce((most, line) => Math.max(most, line[key]), 0);
    this.code = code;
    this.peaks = {live_sgprs: peak('live_sgprs'), live_vgprs: peak('live_vgprs')};
  }

  draw([firstInView, endOfView], isLit) {
    const {canvas, code, peaks} = this, {left, top, bottom} = Plot.MARGIN;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    if (!code.length || this.width() <= 0) return; // A hidden page has no width.
    const pen = canvas.getContext('2d'), style = getComputedStyle(canvas);
    const colour = name => style.getPropertyValue(`--${name}`);
    const width = this.width(), height = canvas.clientHeight - top - bottom;
    const most = Math.ceil(Math.max(peaks.live_sgprs, peaks.live_vgprs, 1) / 8) * 8;
    const x = index => left + index / code.length * width;
    const y = count => Math.round(top + height * (1 - count / most)) + 0.5;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = '11px system-ui, sans-serif';
    pen.textBaseline = 'middle';

    // Where instructions outnumber pixels, a column shows the highest of its own.
    const stride = Math.ceil(code.length / width), columns = [];
    for (let first = 0; first < code.length; first += stride) {
      const part = code.slice(first, first + stride);
      const highest = key => Math.max(...part.map(line => line[key]));
      columns.push({from: x(first), to: x(first + part.length), isLit: part.some(isLit),
                    live_sgprs: highest('live_sgprs'), live_vgprs: highest('live_vgprs')});
    }
    for (const [shade, upper, depth] of [['chain', top, height], ['text', top - 5, 3]]) {
      pen.fillStyle = colour(shade);
      for (const {from, to} of columns.filter(column => column.isLit))
        pen.fillRect(Math.floor(from), upper, Math.ceil(to - from) + 1, depth);
    }
    pen.fillStyle = colour('faint');
    pen.fillRect(x(firstInView), top + height + 4, Math.max(3, x(endOfView) - x(firstInView)), 4);
    pen.textAlign = 'right';
    for (const count of [0, most / 2, most]) {
      pen.fillStyle = colour('rule');
      pen.fillRect(left, y(count) - 0.5, width, 1);
      pen.fillStyle = colour('faint');
      pen.fillText(count, left - 6, y(count));
    }

    const last = columns.at(-1), middle = y((last.live_sgprs + last.live_vgprs) / 2);
    const vectorsAbove = last.live_vgprs >= last.live_sgprs ? 1 : -1;
    pen.textAlign = 'left';
    for (const [key, bank, thickness, side] of [['live_vgprs', 'vgpr', 3, -vectorsAbove],
                                                ['live_sgprs', 'sgpr', 1, vectorsAbove]]) {
      pen.strokeStyle = pen.fillStyle = colour(bank);
      pen.lineWidth = thickness;
      pen.beginPath();
      for (const column of columns) {
        pen.lineTo(column.from, y(column[key]));
        pen.lineTo(column.to, y(column[key]));
      }
      pen.stroke();
      pen.fillText(`${bank.toUpperCase()}s`, left + width + 6, middle + side * 6);
    }
  }
}
