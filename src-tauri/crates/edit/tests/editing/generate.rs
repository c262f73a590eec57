//! Seeded documents in varied layouts, written without any of the crate's code.

use memhtml_edit::Syntax;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Map, Value, json};

const STRINGS: [&str; 10] = [
    "a",
    "",
    "é 日😀",
    "[s.m]",
    "// x",
    "a # b",
    "C:\\x \"y\"",
    "on",
    "1:30",
    "two\nlines\n",
];

pub struct Generator {
    random: TestRng,
    syntax: Syntax,
    /// Whether comments and trailing commas may appear.
    loose: bool,
    unit: &'static str,
}

impl Generator {
    pub fn new(seed: u32, syntax: Syntax, loose: bool) -> Self {
        let random = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(8));
        let mut generator = Generator {
            random,
            syntax,
            loose,
            unit: "",
        };
        generator.unit = generator.pick(&[
            "  ",
            "    ",
            if syntax == Syntax::Yaml { "   " } else { "\t" },
        ]);
        generator
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.random.next_u32() as usize % limit
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    pub fn value(&mut self, depth: usize) -> Value {
        match self.below(if depth == 0 { 3 } else { 5 }) {
            0 => self.pick(&[json!(0), json!(-12), json!(1.5), json!(true)]),
            1 | 2 => self.pick(&STRINGS).into(),
            3 => self.list(depth - 1),
            _ => self.map(depth - 1).into(),
        }
    }

    fn list(&mut self, depth: usize) -> Value {
        (0..self.below(3)).map(|_| self.value(depth)).collect()
    }

    fn map(&mut self, depth: usize) -> Map<String, Value> {
        (0..self.below(4))
            .map(|_| {
                (
                    self.pick(&["a", "b", "c", "a.b", "é"]).into(),
                    self.value(depth),
                )
            })
            .collect()
    }

    /// A document and its meaning. It may have a map `s` and a list `l`.
    pub fn document(&mut self) -> (String, Value) {
        let mut root = self.map(2);
        for (key, value) in [("s", self.map(2).into()), ("l", self.list(1))] {
            if self.below(4) > 0 {
                let at = self.below(root.len() + 1);
                root.shift_insert(at, key.into(), value);
            }
        }
        let text = match self.syntax {
            Syntax::Toml => self.table("", &root),
            Syntax::Yaml => {
                self.pick(&["", "---\n", "# c\n"]).to_owned()
                    + &self.block(&root.clone().into(), "")
                    + self.pick(&["", "", "...\n"])
            }
            _ => self.bracketed(&root.clone().into(), "") + "\n",
        };
        (self.saved(text), root.into())
    }

    /// The text as some editor might save it.
    pub fn saved(&mut self, mut text: String) -> String {
        // The last newline of a block scalar is part of its value.
        if self.below(3) == 0 && !text.ends_with("lines\n") {
            text.pop();
        }
        self.pick(&["", "", "\u{feff}"]).to_owned()
            + &text.replace('\n', self.pick(&["\n", "\r\n"]))
    }

    fn key(&mut self, key: &str) -> String {
        let may_be_bare = self.syntax != Syntax::Json && key.len() == 1;
        if may_be_bare && self.below(4) > 0 {
            key.into()
        } else {
            json!(key).to_string()
        }
    }

    fn line_end(&mut self) -> &'static str {
        match self.syntax {
            Syntax::Toml | Syntax::Yaml => self.pick(&["\n", "\n", " # c\n", "\n# c\n", "  \n\n"]),
            _ if self.loose => {
                self.pick(&["\n", "\n", " // c\n", " /* c\n*/\n", "\n// c\n", " \n\n"])
            }
            _ => self.pick(&["\n", "\n", "\n", " \n\n"]),
        }
    }

    fn bracketed(&mut self, value: &Value, indent: &str) -> String {
        let inner = format!("{indent}{}", self.unit);
        let colon = match self.syntax {
            Syntax::Toml => " = ",
            Syntax::Yaml => ": ",
            _ => self.pick(&[":", ": "]),
        };
        let (open, close, items): (_, _, Vec<_>) = match value {
            Value::Object(map) => (
                "{",
                "}",
                map.iter()
                    .map(|(key, value)| self.key(key) + colon + &self.bracketed(value, &inner))
                    .collect(),
            ),
            Value::Array(list) => (
                "[",
                "]",
                list.iter()
                    .map(|value| self.bracketed(value, &inner))
                    .collect(),
            ),
            Value::String(text)
                if self.syntax != Syntax::Json
                    && !text.contains(['\\', '\n'])
                    && self.below(2) == 0 =>
            {
                return format!("'{text}'");
            }
            _ => return value.to_string(),
        };
        let is_inline_table = self.syntax == Syntax::Toml && value.is_object();
        let last_comma = if self.loose && !is_inline_table && !items.is_empty() {
            self.pick(&["", ","])
        } else {
            ""
        };
        if is_inline_table || self.below(2) == 0 {
            let space = self.pick(&["", " "]);
            return format!(
                "{open}{space}{}{last_comma}{space}{close}",
                items.join(self.pick(&[",", ", "]))
            );
        }
        let mut text = open.to_owned();
        for (index, item) in items.iter().enumerate() {
            text += &format!(
                "{}{inner}{item}{}",
                self.line_end(),
                if index + 1 < items.len() {
                    ","
                } else {
                    last_comma
                }
            );
        }
        text + self.line_end() + indent + close
    }

    fn table(&mut self, prefix: &str, map: &Map<String, Value>) -> String {
        let (mut pairs, mut sections) = (String::new(), String::new());
        for (key, value) in map {
            let key = self.key(key);
            match (value, self.below(3)) {
                (Value::Object(inner), 0) => {
                    sections += &format!(
                        "[{prefix}{key}]{}{}",
                        self.line_end(),
                        self.table(&format!("{prefix}{key}."), inner)
                    );
                }
                (Value::Object(inner), 1) if !inner.is_empty() => {
                    for (name, value) in inner {
                        pairs += &format!(
                            "{key}.{} = {}{}",
                            self.key(name),
                            self.bracketed(value, ""),
                            self.line_end()
                        );
                    }
                }
                _ => pairs += &format!("{key} = {}{}", self.bracketed(value, ""), self.line_end()),
            }
        }
        pairs + &sections
    }

    fn block(&mut self, value: &Value, indent: &str) -> String {
        let items: Vec<_> = match value {
            Value::Object(map) => map
                .iter()
                .map(|(key, value)| (self.key(key) + ":", value))
                .collect(),
            _ => value
                .as_array()
                .into_iter()
                .flatten()
                .map(|value| ("-".to_owned(), value))
                .collect(),
        };
        let mut text = String::new();
        for (lead, value) in items {
            let inner = format!("{indent}{}", self.unit);
            let has_items =
                value.as_object().is_some_and(|map| !map.is_empty()) || value.get(0).is_some();
            let rest = match self.below(4) {
                1 if has_items && lead == "-" => format!(
                    " {}",
                    self.block(value, &format!("{indent}  ")).trim_start()
                ),
                1 if has_items && value.is_array() => {
                    self.line_end().to_owned() + &self.block(value, indent)
                }
                1.. if has_items => self.line_end().to_owned() + &self.block(value, &inner),
                1.. if value == "two\nlines\n" => format!(
                    " {}\n{inner}two\n{inner}lines\n",
                    self.pick(&["|", "|+ # c"])
                ),
                1.. if value == "é 日😀" => format!(" é\n{inner}日😀{}", self.line_end()),
                _ => format!(" {}{}", self.bracketed(value, indent), self.line_end()),
            };
            text += &format!("{indent}{lead}{rest}");
        }
        text
    }
}
