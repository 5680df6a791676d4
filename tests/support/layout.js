// Measures the page as it is drawn now. layout.py evaluates this file, which is one function.

({ width, mayScroll, contrastOnly }) => {
  const LEAST_SIDE = 24;
  // Rounding to device pixels moves an edge by less than this.
  const SLACK = 1;
  const ROLES = ["button", "checkbox", "gridcell", "link", "option", "radio", "slider", "tab"];
  const CONTROLS = `a[href], button, input, select, summary, textarea, ${ROLES.map((role) => `[role=${role}]`)}`;

  const faults = [];
  const report = (check, what) => faults.push({ check, what });
  const remembered = (work, results = new Map()) => (key) =>
    results.get(key) ?? results.set(key, work(key)).get(key);
  const styleOf = remembered((element) => getComputedStyle(element));
  const lineage = (element) => (element ? [element, ...lineage(element.parentElement)] : []);

  function name(element) {
    const words = (element.ariaLabel ?? element.textContent).trim().replace(/\s+/g, " ");
    return `${[element.localName, ...element.classList].join(".")} "${words.slice(0, 30)}"`;
  }

  function shared(one, other) {
    const [left, top] = [Math.max(one.left, other.left), Math.max(one.top, other.top)];
    const [right, bottom] = [Math.min(one.right, other.right), Math.min(one.bottom, other.bottom)];
    return new DOMRect(left, top, Math.max(0, right - left), Math.max(0, bottom - top));
  }
  const hasArea = (box) => box.width > SLACK && box.height > SLACK;

  /** The part of the page in which an element's contents can show. */
  const windowOf = remembered((element) => {
    const style = styleOf(element);
    if (element === document.body) return new DOMRect(-1e6, -1e6, 2e6, 2e6);
    const outer = windowOf(style.position === "fixed" ? document.body : element.parentElement);
    return style.overflow === "visible" ? outer : shared(outer, element.getBoundingClientRect());
  });

  // A toast or a sticky bar is meant to cover the page, so only things in one layer can collide.
  const layerOf = (element) =>
    lineage(element).find((each) => ["fixed", "sticky"].includes(styleOf(each).position));

  function findControls(elements) {
    const isControl = (element) =>
      element.matches(CONTROLS) ||
      (styleOf(element).cursor === "pointer" && styleOf(element.parentElement).cursor !== "pointer");
    return elements
      .filter((element) => isControl(element) && styleOf(element).pointerEvents !== "none")
      .filter((element) => styleOf(element).display !== "inline")
      .map((element) => {
        const label = element.matches("[type=checkbox], [type=radio]") && element.closest("label");
        const whole = (label || element).getBoundingClientRect();
        return { element: label || element, whole, box: shared(whole, windowOf(element.parentElement)) };
      });
  }

  /** Each line of each piece of text. */
  function findTexts(elements) {
    const range = document.createRange();
    return elements.flatMap((element) =>
      [...element.childNodes]
        .filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim())
        .flatMap((node) => {
          range.selectNode(node);
          return [...range.getClientRects()];
        })
        .map(({ x, y, width, height }) => {
          // A line's box is much taller than its letters, and neighbouring lines' boxes may meet.
          const whole = new DOMRect(x, y + height / 4, width, height / 2);
          return { element, whole, box: shared(whole, windowOf(element)) };
        })
        .filter(({ box }) => hasArea(box)),
    );
  }

  function checkSizes(controls) {
    for (const { element, whole } of controls) {
      const sides = [whole.width, whole.height].map(Math.round);
      if (Math.min(...sides) < LEAST_SIDE) report("size", `${name(element)} is ${sides.join("×")}`);
    }
  }

  function checkOverlap(controls, texts) {
    const parts = [...controls, ...texts].map((part) => ({ ...part, layer: layerOf(part.element) }));
    parts.forEach((one, index) => {
      for (const other of parts.slice(index + 1)) {
        if (one.layer !== other.layer || !hasArea(shared(one.box, other.box))) continue;
        if (one.element.contains(other.element) && index < controls.length) continue;
        if (other.element.contains(one.element)) continue;
        report("overlap", `${name(one.element)} meets ${name(other.element)}`);
      }
    });
    for (const { element, whole, box } of texts) {
      const holder = controls.find((control) => control.element.contains(element));
      const inside = holder ? shared(box, holder.whole) : box;
      const isShortened = lineage(element).some((each) => styleOf(each).textOverflow === "ellipsis");
      if (whole.width - inside.width > SLACK && !isShortened && !isInScroller(element)) {
        report("overlap", `${name(element)} does not fit its box`);
      }
    }
  }

  const isInScroller = (element) => mayScroll && element.closest(mayScroll);

  function checkScroll(elements, controls) {
    const excess = document.documentElement.scrollWidth - width;
    if (excess > 0) report("scroll", `the page is ${excess} px too wide`);
    for (const element of elements) {
      const scrolls = ["auto", "scroll"].includes(styleOf(element).overflowX);
      if (scrolls && element.scrollWidth > element.clientWidth + SLACK && !isInScroller(element)) {
        report("scroll", `${name(element)} scrolls sideways`);
      }
    }
    // A page cannot be scrolled to what lies off its left edge.
    for (const { element, box } of controls) {
      if (hasArea(box) && box.left < -SLACK) report("scroll", `${name(element)} is off the screen`);
    }
  }

  // A canvas turns every way of writing a colour into red, green, blue and alpha.
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const channelsOf = remembered((colour) => {
    canvas.clearRect(0, 0, 1, 1);
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    return [...canvas.getImageData(0, 0, 1, 1).data].map((channel) => channel / 255);
  });
  const opacityOf = remembered((element) =>
    lineage(element).reduce((product, each) => product * styleOf(each).opacity, 1),
  );

  function paint(beneath, colour, element) {
    const channels = channelsOf(colour);
    const alpha = channels[3] * opacityOf(element);
    return beneath.map((channel, index) => channel + (channels[index] - channel) * alpha);
  }

  /** As WCAG 2 defines it. */
  function luminance(colour) {
    const [red, green, blue] = colour.map((each) =>
      each <= 0.04045 ? each / 12.92 : ((each + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  }

  /** Text is compared with its ancestors' background colours. Pictures and gradients are unseen. */
  function checkContrast(texts) {
    const isDark = matchMedia("(prefers-color-scheme: dark)").matches;
    const blank = isDark && styleOf(document.documentElement).colorScheme.includes("dark") ? 0.07 : 1;
    const backdropOf = remembered((element) => {
      const beneath = element.parentElement ? backdropOf(element.parentElement) : [blank, blank, blank];
      return paint(beneath, styleOf(element).backgroundColor, element);
    });
    for (const element of new Set(texts.map((text) => text.element))) {
      if (element.closest(":disabled, [aria-disabled=true]")) continue;
      // An emoji has colours of its own.
      if (/^[\p{RGI_Emoji}\s]+$/v.test(element.textContent)) continue;
      const { color, fill, fontSize, fontWeight } = styleOf(element);
      const backdrop = backdropOf(element);
      const ink = paint(backdrop, element instanceof SVGElement ? fill : color, element);
      const [dark, light] = [ink, backdrop].map(luminance).sort((one, other) => one - other);
      const ratio = (light + 0.05) / (dark + 0.05);
      const isLarge = Number.parseFloat(fontSize) >= (fontWeight >= 700 ? 18.66 : 24);
      if (ratio < (isLarge ? 3 : 4.5)) report("contrast", `${name(element)} has ${ratio.toFixed(1)}:1`);
    }
  }

  for (const animation of document.getAnimations()) {
    if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
  }
  const root = [...document.querySelectorAll(":modal")].at(-1) ?? document.body;
  const elements = [root, ...root.querySelectorAll("*")].filter(
    (element) =>
      element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
      !element.closest(".visually-hidden"),
  );
  const texts = findTexts(elements);
  checkContrast(texts);
  if (!contrastOnly) {
    const controls = findControls(elements);
    checkSizes(controls);
    checkOverlap(controls, texts);
    checkScroll(elements, controls);
  }
  return faults;
};
