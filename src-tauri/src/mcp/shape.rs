//! One description of a JSON value gives its schema, checks arguments, and shapes results.

use serde_json::{Map, Value, json};

#[derive(Clone, Copy)]
pub enum Shape {
    Text,
    Integer,
    Number,
    Flag,
    OneOf(&'static [&'static str]),
    List(&'static Shape),
    Object(Members),
    /// Any names, each with a value of this shape.
    Map(&'static Shape),
}

pub type Members = &'static [Member];

#[derive(Clone, Copy)]
pub struct Member {
    name: &'static str,
    shape: Shape,
    /// An argument that may be absent or null, or a result that may be null.
    optional: bool,
    about: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Input,
    Output,
}

pub const fn required(name: &'static str, shape: Shape) -> Member {
    Member {
        name,
        shape,
        optional: false,
        about: "",
    }
}

pub const fn optional(name: &'static str, shape: Shape) -> Member {
    Member {
        optional: true,
        ..required(name, shape)
    }
}

impl Member {
    pub const fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    fn schema(&self, side: Side) -> Value {
        let mut schema = self.shape.schema(side);
        match (self.optional, self.shape) {
            (false, _) => {}
            (true, Shape::OneOf(_)) => schema = json!({ "anyOf": [schema, { "type": "null" }] }),
            (true, _) => schema["type"] = json!([schema["type"], "null"]),
        }
        if !self.about.is_empty() {
            schema["description"] = self.about.into();
        }
        schema
    }
}

/// Other members are not forbidden, since some clients add their own to every call.
pub fn schema(members: Members, side: Side) -> Map<String, Value> {
    let properties = members
        .iter()
        .map(|member| (member.name.to_string(), member.schema(side)));
    let present = members
        .iter()
        .filter(|member| side == Side::Output || !member.optional);
    Map::from_iter([
        ("type".into(), "object".into()),
        ("properties".into(), Value::Object(properties.collect())),
        (
            "required".into(),
            present.map(|member| member.name).collect(),
        ),
    ])
}

/// The error names the argument. `prefix` is the path to `value` among the arguments.
pub fn check(members: Members, value: &Value, prefix: &str) -> Result<(), String> {
    members.iter().try_for_each(|member| {
        let name = format!("{prefix}{}", member.name);
        match &value[member.name] {
            Value::Null if member.optional => Ok(()),
            Value::Null => Err(format!("The argument {name} is required.")),
            given => member.shape.check(given, &name),
        }
    })
}

/// Picks `members` out of one of the store's results, which spell their names in camel case.
pub fn project(members: Members, value: &Value) -> Value {
    let pick = |member: &Member| {
        let mut words = member.name.split('_');
        let first = words.next().unwrap_or_default().to_string();
        let camel = words.fold(first, |name, word| {
            name + &word[..1].to_uppercase() + &word[1..]
        });
        let found = value.get(member.name).unwrap_or(&value[camel]);
        (member.name.to_string(), member.shape.project(found))
    };
    Value::Object(members.iter().map(pick).collect())
}

impl Shape {
    fn schema(self, side: Side) -> Value {
        match self {
            Self::Text => json!({ "type": "string" }),
            Self::Integer => json!({ "type": "integer" }),
            Self::Number => json!({ "type": "number" }),
            Self::Flag => json!({ "type": "boolean" }),
            Self::OneOf(words) => json!({ "type": "string", "enum": words }),
            Self::List(item) => json!({ "type": "array", "items": item.schema(side) }),
            Self::Object(members) => schema(members, side).into(),
            Self::Map(item) => {
                json!({ "type": "object", "additionalProperties": item.schema(side) })
            }
        }
    }

    fn check(self, value: &Value, name: &str) -> Result<(), String> {
        match (self, value) {
            (Self::Text, Value::String(_))
            | (Self::Number, Value::Number(_))
            | (Self::Flag, Value::Bool(_)) => Ok(()),
            (Self::Integer, _) if value.as_f64().is_some_and(|number| number.fract() == 0.0) => {
                Ok(())
            }
            (Self::OneOf(words), Value::String(word)) if words.contains(&word.as_str()) => Ok(()),
            (Self::OneOf(words), _) => Err(format!(
                "The argument {name} must be one of {}.",
                words.join(", ")
            )),
            (Self::List(item), Value::Array(items)) => items
                .iter()
                .enumerate()
                .try_for_each(|(at, value)| item.check(value, &format!("{name}[{at}]"))),
            (Self::Object(members), Value::Object(_)) => check(members, value, &format!("{name}.")),
            _ => Err(format!(
                "The argument {name} must be of type {}.",
                self.schema(Side::Input)["type"]
            )),
        }
    }

    fn project(self, value: &Value) -> Value {
        match (self, value) {
            (Self::List(item), Value::Array(items)) => {
                items.iter().map(|value| item.project(value)).collect()
            }
            (Self::Object(members), Value::Object(_)) => project(members, value),
            _ => value.clone(),
        }
    }
}
