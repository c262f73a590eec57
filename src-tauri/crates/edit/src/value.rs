//! Values apart from any file: comparing them, and spelling them on one line.

use serde_json::Value;

/// Equality that ignores the order of keys and the spelling of numbers.
pub fn same_meaning(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => match (a.as_i128(), b.as_i128()) {
            (Some(a), Some(b)) => a == b,
            _ => a.as_f64() == b.as_f64(),
        },
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_meaning(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len()
                && a.iter()
                    .all(|(key, a)| b.get(key).is_some_and(|b| same_meaning(a, b)))
        }
        _ => a == b,
    }
}

/// A double-quoted string that JSON, JSON5, TOML 1.0 and YAML 1.1 all read alike.
pub fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\n' => quoted.push_str("\\n"),
            '\r' => quoted.push_str("\\r"),
            '\t' => quoted.push_str("\\t"),
            '\0'..='\x1f'
            | '\x7f'..='\u{9f}'
            | '\u{2028}'
            | '\u{2029}'
            | '\u{feff}'
            | '\u{fffe}'
            | '\u{ffff}' => {
                quoted.push_str(&format!("\\u{:04x}", character as u32));
            }
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

/// A number as near as a `Value` holds it. One that is not finite becomes its spelling.
pub fn number(digits: &str, radix: u32) -> Value {
    let integer = i128::from_str_radix(digits, radix)
        .ok()
        .and_then(serde_json::Number::from_i128);
    let float = || {
        digits
            .parse()
            .ok()
            .filter(|_| radix == 10)
            .and_then(serde_json::Number::from_f64)
    };
    integer
        .or_else(float)
        .map_or_else(|| digits.into(), Value::Number)
}
