"use strict";
// The rotatable plot of candidate pairs (Figure 2 of Ang et al. 2016), and the ranges that select from it.

const tenths = (value) => (value / 10).toFixed(1);
const CLICK_SLACK = 4;
const [BOX_WIDTH, BOX_DEPTH] = [1.9, 1.5];

class Plot {
  /** `onSelect` is given the dots that are picked or within the ranges; all of them when nothing is. */
  constructor(dots, onSelect) {
    Object.assign(this, { dots, onSelect, svg: byId("plot"), yaw: -0.6, pitch: 0.3, picked: new Set() });
    const farthest = dots.reduce((most, dot) => Math.max(most, dot.position[0]), 3);
    this.axes = [
      { name: "Sentence distance", most: farthest, step: Math.ceil(farthest / 6), label: String },
      { name: "Trigger strength", most: 10, step: 5, label: tenths },
      { name: "Negation strength", most: 10, step: 5, label: tenths },
    ];
    this.mostNotes = dots.reduce((most, dot) => Math.max(most, dot.notes), 1);
    setChildren(byId("ranges"), this.axes.map((axis) => this.rangeControl(axis)));
    byId("clear").onclick = () => this.clear();
    this.listenForRotation();
    new ResizeObserver(() => this.draw()).observe(this.svg);
  }

  get narrowed() {
    return this.picked.size > 0 || this.axes.some((axis) => axis.low > 0 || axis.high < axis.most);
  }

  get selected() {
    const within = (dot) => this.axes.every(({ low, high }, i) => low <= dot.position[i] && dot.position[i] <= high);
    return this.picked.size ? [...this.picked] : this.dots.filter(within);
  }

  /** What is selected, in a form that can be stored and set again. */
  get selection() {
    return { picked: [...this.picked].map((dot) => String(dot.position)), ranges: this.axes.map(({ low, high }) => [low, high]) };
  }

  set selection({ picked, ranges }) {
    this.picked = new Set(this.dots.filter((dot) => picked.includes(String(dot.position))));
    this.axes.forEach((axis, i) => axis.set(...ranges[i].map((end) => Math.min(end, axis.most))));
    this.draw();
  }

  describe(position) {
    return ["distance", "trigger", "negation"].map((name, i) => `${name} ${this.axes[i].label(position[i])}`).join(" · ");
  }

  clear() {
    this.picked.clear();
    for (const axis of this.axes) axis.set(0, axis.most);
    this.changed();
  }

  pick(dot, add) {
    if (!add) this.picked.clear();
    if (!this.picked.delete(dot)) this.picked.add(dot);
    for (const axis of this.axes) axis.set(0, axis.most);
    this.changed();
  }

  changed() {
    this.draw();
    this.onSelect(this.selected);
  }

  rangeControl(axis) {
    const [reading, band] = [element("span", { class: "quiet" }), element("i")];
    const inputs = ["lowest", "highest"].map((end) => element("input", {
      type: "range", min: 0, max: axis.most, "aria-label": `${axis.name}, ${end}`,
      input: () => {
        const [one, other] = inputs.map((input) => input.valueAsNumber);
        show(Math.min(one, other), Math.max(one, other));
        this.picked.clear();
        this.draw();
      },
      change: () => this.changed(),
    }));
    const show = (low, high) => {
      Object.assign(axis, { low, high });
      reading.textContent = `${axis.label(low)} to ${axis.label(high)}`;
      band.style.left = `${(100 * low) / axis.most}%`;
      band.style.right = `${100 - (100 * high) / axis.most}%`;
    };
    axis.set = (low, high) => {
      [inputs[0].value, inputs[1].value] = [low, high];
      show(low, high);
    };
    axis.set(0, axis.most);
    return element("div", { class: "range" }, element("p", {}, axis.name, reading), element("div", {}, band, inputs));
  }

  listenForRotation() {
    this.svg.onpointerdown = (press) => {
      const { yaw, pitch } = this;
      let dragged = false;
      window.onpointermove = (move) => {
        const [right, down] = [move.clientX - press.clientX, move.clientY - press.clientY];
        dragged ||= Math.hypot(right, down) > CLICK_SLACK;
        if (dragged) this.turnTo(yaw + right / 120, pitch + down / 120);
      };
      window.onpointerup = window.onpointercancel = () => {
        window.onpointermove = window.onpointerup = window.onpointercancel = null;
        if (!dragged && press.target.dot) this.pick(press.target.dot, press.shiftKey);
      };
    };
    this.svg.onkeydown = (event) => {
      const turn = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
      if (!turn) return;
      event.preventDefault();
      this.turnTo(this.yaw + turn[0] / 10, this.pitch + turn[1] / 10);
    };
  }

  turnTo(yaw, pitch) {
    this.yaw = yaw;
    this.pitch = Math.min(Math.max(pitch, 0.05), 1.1);
    this.draw();
  }

  /** From the unit cube, where distance runs across, trigger strength up and negation strength away. */
  project([across, up, away]) {
    const { width, height } = this.size;
    const [x, y, z] = [(across - 0.5) * BOX_WIDTH, up - 0.5, (0.5 - away) * BOX_DEPTH];
    const [right, forward] = [x * Math.cos(this.yaw) + z * Math.sin(this.yaw), z * Math.cos(this.yaw) - x * Math.sin(this.yaw)];
    const diagonal = Math.hypot(BOX_WIDTH, BOX_DEPTH);
    const tallest = Math.cos(this.pitch) + diagonal * Math.sin(this.pitch);
    const scale = Math.min((width - 100) / diagonal, (height - 52) / tallest);
    return {
      x: width / 2 + 14 + scale * right,
      y: height / 2 - 12 + scale * (forward * Math.sin(this.pitch) - y * Math.cos(this.pitch)),
      nearness: forward * Math.cos(this.pitch) + y * Math.sin(this.pitch),
    };
  }

  line(from, to, style) {
    const [a, b] = [this.project(from), this.project(to)];
    return shape("line", { x1: a.x, y1: a.y, x2: b.x, y2: b.y, class: style });
  }

  ticks(index) {
    const { most, step } = this.axes[index];
    return Array.from({ length: Math.floor(most / step) + 1 }, (_, i) => i * step);
  }

  /** The side of the cube at which axis `fixed` has the value `at`, with its grid. */
  wall(fixed, at) {
    const [first, second] = [0, 1, 2].filter((index) => index !== fixed);
    const point = (a, b) => Object.assign([], { [fixed]: at, [first]: a, [second]: b });
    const corners = [[0, 0], [0, 1], [1, 1], [1, 0]].map(([a, b]) => this.project(point(a, b)));
    const shares = (index) => this.ticks(index).map((tick) => tick / this.axes[index].most);
    return [
      shape("polygon", { class: "wall", points: corners.map(({ x, y }) => `${x},${y}`).join(" ") }),
      ...shares(first).map((share) => this.line(point(share, 0), point(share, 1), "grid")),
      ...shares(second).map((share) => this.line(point(0, share), point(1, share), "grid")),
    ];
  }

  /** An axis along the edge through `corner`, with its labels on the outer side. */
  axis(index, corner) {
    const { name, most, label } = this.axes[index];
    const at = (share) => Object.assign([...corner], { [index]: share });
    const [start, middle, end, centre] = [at(0), at(0.5), at(1), [0.5, 0.5, 0.5]].map((point) => this.project(point));
    const angle = Math.atan((end.y - start.y) / (end.x - start.x || -1e-9));
    const side = Math.sign((middle.y - centre.y) * Math.cos(angle) - (middle.x - centre.x) * Math.sin(angle)) || 1;
    const outside = ({ x, y }, gap) => ({ x: x - side * gap * Math.sin(angle), y: y + side * gap * Math.cos(angle) });
    const { x, y } = outside(middle, index === 1 ? 44 : 36);
    // The two floor axes meet at the near corner, where their labels would collide.
    const tickPlace = (tick) => (index !== 1 && tick / most === corner[index] ? Math.abs(corner[index] - 0.04) : tick / most);
    const turn = index === 1 ? -90 : (angle * 180) / Math.PI;
    return [
      this.line(at(0), at(1), "axis"),
      ...this.ticks(index).map((tick) => shape("text", outside(this.project(at(tickPlace(tick))), index === 1 ? 24 : 21), label(tick))),
      shape("text", { x, y, class: "name", transform: `rotate(${turn} ${x} ${y})` }, name),
    ];
  }

  circle(dot, place, isSelected) {
    const { x, y } = this.project(place);
    const summary = `${counted(dot.notes, "note")}, ${counted(dot.candidates, "candidate")}, ${figure(dot.found)} found`;
    const circle = shape("circle", {
      cx: x, cy: y, r: 3 + 9 * Math.sqrt(dot.notes / this.mostNotes), "data-position": dot.position.join("-"),
      class: this.picked.has(dot) ? "picked" : isSelected ? null : "outside",
    }, shape("title", {}, `${this.describe(dot.position)}\n${summary}`));
    circle.style.setProperty("--found", `${(100 * dot.found) / dot.candidates}%`);
    return Object.assign(circle, { dot });
  }

  draw() {
    this.size = this.svg.getBoundingClientRect();
    const floor = [[0, 0, 0], [0, 0, 1], [1, 0, 0], [1, 0, 1]];
    const least = (measure) => floor.reduce((a, b) => (measure(this.project(a)) <= measure(this.project(b)) ? a : b));
    const [far, near, left] = [least((p) => p.nearness), least((p) => -p.nearness), least((p) => p.x)];
    const selected = new Set(this.selected);
    const placed = this.dots
      .map((dot) => [dot, dot.position.map((value, i) => value / this.axes[i].most)])
      .sort((a, b) => this.project(a[1]).nearness - this.project(b[1]).nearness);
    setChildren(this.svg, [
      this.wall(0, far[0]), this.wall(2, far[2]), this.wall(1, 0),
      this.axis(0, near), this.axis(2, near), this.axis(1, left),
      placed.filter(([dot]) => selected.has(dot)).map(([, place]) => this.line(place, [place[0], 0, place[2]], "stem")),
      placed.map(([dot, place]) => this.circle(dot, place, selected.has(dot))),
    ]);
    const candidates = [...selected].reduce((sum, dot) => sum + dot.candidates, 0);
    byId("selection-text").textContent = `${counted(candidates, "candidate")} in ${counted(selected.size, "dot")}`;
    byId("clear").hidden = !this.narrowed;
  }
}
