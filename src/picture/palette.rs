//! Every color, for light and dark. Each has one meaning.

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Color(pub(crate) [u8; 3]);

const fn rgb(hex: u32) -> Color {
    Color([(hex >> 16) as u8, (hex >> 8) as u8, hex as u8])
}

impl Color {
    /// The color that is this share of the way to `other`.
    pub(crate) fn toward(self, other: Self, share: f64) -> Self {
        let channel = |index: usize| f64::from(self.0[index]) * (1.0 - share) + f64::from(other.0[index]) * share;
        Self(std::array::from_fn(|index| channel(index).round() as u8))
    }
}

/// For communities and trees. The first five follow Okabe and Ito's hues for color-blind viewers. None is red.
pub(crate) const GROUP_COLORS: [Color; 8] = [
    rgb(0x74bdf2),
    rgb(0xf5b23c),
    rgb(0x5fd0a8),
    rgb(0xe99bd3),
    rgb(0xefe76a),
    rgb(0xb0a0f7),
    rgb(0xb4cf66),
    rgb(0xd9b99b),
];

/// For what is written on a group's color, in either theme.
pub(crate) const GROUP_INK: Color = rgb(0x10151f);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Palette {
    pub(crate) panel: Color,
    /// Behind the board.
    pub(crate) canvas: Color,
    pub(crate) control: Color,
    pub(crate) line: Color,
    pub(crate) text: Color,
    pub(crate) weak_text: Color,
    /// What is being explained: the lit button, a cell's neighbors, the link that a union has just made.
    pub(crate) accent: Color,
    pub(crate) on_accent: Color,
    /// Selected or wrong.
    pub(crate) red: Color,
    /// Born, or right.
    pub(crate) green: Color,
    /// A warning.
    pub(crate) amber: Color,
    /// In source code, where amber is for literals and green for comments.
    pub(crate) keyword: Color,
    pub(crate) dead: Color,
    pub(crate) alive: Color,
    /// A live cell that no union has touched yet.
    pub(crate) alone: Color,
    /// Around a board with dead edges.
    pub(crate) wall: Color,
}

impl Palette {
    pub(crate) const LIGHT: Self = Self {
        panel: rgb(0xffffff),
        canvas: rgb(0xe6eaf1),
        control: rgb(0xedf0f5),
        line: rgb(0xd0d6e1),
        text: rgb(0x141a26),
        weak_text: rgb(0x4f596b),
        accent: rgb(0x1f56d6),
        on_accent: rgb(0xffffff),
        red: rgb(0xc4122f),
        green: rgb(0x0a7446),
        amber: rgb(0x865700),
        keyword: rgb(0x7431b8),
        dead: rgb(0xffffff),
        alive: rgb(0x20325a),
        alone: rgb(0xbcc3d2),
        wall: rgb(0x5c6577),
    };

    pub(crate) const DARK: Self = Self {
        panel: rgb(0x1a1e26),
        canvas: rgb(0x0e1116),
        control: rgb(0x2a303c),
        line: rgb(0x3d4554),
        text: rgb(0xeef1f6),
        weak_text: rgb(0xaeb7c8),
        accent: rgb(0x7fb0ff),
        on_accent: rgb(0x0b1220),
        red: rgb(0xff8590),
        green: rgb(0x4fd69c),
        amber: rgb(0xf0bd5a),
        keyword: rgb(0xcfa9ff),
        dead: rgb(0x262c38),
        alive: rgb(0xdbe6fb),
        alone: rgb(0x98a1b3),
        wall: rgb(0x98a1b3),
    };

    /// A projector washes out the grays.
    pub(crate) fn for_projector(self) -> Self {
        Self {
            canvas: self.canvas.toward(self.line, if self == Self::LIGHT { 0.75 } else { 0.0 }),
            dead: self.dead.toward(self.line, if self == Self::LIGHT { 0.0 } else { 0.5 }),
            control: self.control.toward(self.line, 0.5),
            line: self.line.toward(self.text, 0.25),
            weak_text: self.weak_text.toward(self.text, 0.6),
            ..self
        }
    }

    /// A background for text of this color.
    pub(crate) fn tint(&self, color: Color) -> Color {
        self.panel.toward(color, 0.11)
    }
}
