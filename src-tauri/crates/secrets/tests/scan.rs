//! Credentials here are put together from pieces, so that no scanner takes this file for a leak.

use std::path::Path;

use memhtml_secrets::{Doubt, Kind, find, redact};

const BODY: &str = concat!("Zq8xW2mK9v", "B4nR7tY1pL", "5cD3hJ6fG0", "sA2eU8iO4w", "N7");

/// `{}` in each form is replaced whole, nothing else is, and a second pass changes nothing.
fn assert_replaced(secret: &str, forms: &[&str]) {
    let mut missed = Vec::new();
    for form in forms {
        let text = form.replace("{}", secret);
        let clean = redact(&text, Doubt::Keep);
        let hidden = redact(&text, Doubt::Hide);
        let is_stable =
            redact(&clean, Doubt::Keep) == clean && redact(&hidden, Doubt::Hide) == hidden;
        if clean != form.replace("{}", "[redacted]") || hidden.contains(secret) || !is_stable {
            missed.push((clean.into_owned(), hidden.into_owned()));
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn tokens_are_known_by_shape_and_named() {
    for (prefix, name) in [
        ("sk-ant-api03-", "Anthropic key"),
        ("sk-proj-", "API key"),
        ("sk_live_", "Stripe key"),
        ("ghp_", "GitHub token"),
        ("github_pat_", "GitHub token"),
        ("glpat-", "GitLab token"),
        ("xoxb-12-", "Slack token"),
        ("AKIA", "AWS access key"),
        ("AIza", "Google credential"),
        ("eyJhbGciOiJIUzI1.", "JSON web token"),
        ("123456789:AA", "Telegram token"),
        ("re_", "Resend key"),
    ] {
        let token = format!("{prefix}{BODY}");
        assert_replaced(
            &token,
            &[
                "{}",
                "Use {}.",
                "鍵は{}です",
                r#""a\n{}""#,
                "(`{}`)",
                "/x/{}/y",
            ],
        );
        assert_eq!(find(&token, Doubt::Keep)[0].kind.to_string(), name);
    }
}

#[test]
fn values_of_secret_names_go_in_any_syntax() {
    assert_replaced(
        BODY,
        &[
            "DB_PASSWORD_PROD={}",
            "SECRET_KEY_BASE={}\nDEBUG=1",
            "export GITHUB_TOKEN_2='{}'",
            "STRIPE_KEY={}",
            "$env:API_KEY = \"{}\"",
            r#"{"apiKey": "{}", "n": 1}"#,
            r#"{\"client_secret\":\"{}\"}"#,
            r#"{"name":"API_TOKEN","value":"{}"}"#,
            "- name: API_TOKEN\n  value: {}\n",
            "password: |\n  {}\nuser: app",
            "**API key:** {}",
            "<password>{}</password>",
            "<add key=\"ApiKey\" value=\"{}\" />",
            "aws configure set aws_secret_access_key {}",
            "login --token {} --quiet",
            r#"["--api-key", "{}"]"#,
            "curl -u me:{} host",
            "mysql -u root -p{}",
            "redis-cli -a {} ping",
            "Authorization: Basic {}",
            "curl -H 'X: Bearer {}'",
            "curl -H \"X-Api-Key: {}\"",
            "postgres://app:{}@db/x",
            "https://{}@github.com/x",
            "https://a.example/x?access_token={}&page=2",
            "https://hooks.slack.com/services/{}",
            "The wombat billing key is {}.",
            "The deploy token for the staging cluster is {}, until May.",
        ],
    );
    let hex = concat!("9f86d081884c7d65", "9a2feaa0c55ad015");
    assert_replaced(
        hex,
        &["SECRET_KEY_BASE={}", "The API key is {}.", "DATADOG_KEY={}"],
    );
}

#[test]
fn passwords_go_as_people_say_them() {
    for password in [
        "hunter2!x",
        "Tr0ub4dor&3",
        "Summer2026!",
        "S3cretPass",
        "x7Kp2mQ9",
        "p@ssw0rd",
        "correct-horse-battery-staple",
        "Пароль2026",
    ] {
        assert_replaced(
            password,
            &[
                "the staging password is {}",
                "The Wi-Fi password is {}.",
                "The password for the staging database is {}, as before.",
                "My password is now \"{}\".",
                "I changed the password to {} today",
                "The password to the vault is {}",
                "Password for admin: {}",
                "Log in as admin with password {}.",
                "password: {}",
                "DB_PASS={}",
                "Use {} as the password for staging.",
                "{} is the staging password.",
                "| password | {} |",
                "The password, shared by all, is {}",
                "ALTER USER app IDENTIFIED BY '{}';",
                "curl -u me:\"{}\" host",
                "amqp://app:{}@mq",
            ],
        );
    }
    assert_replaced(
        "swordfish",
        &[
            "Password: {}",
            "The password is \"{}\".",
            "PGPASSWORD={} psql",
        ],
    );
    assert_replaced("4821", &["The door PIN is {}."]);
    assert_eq!(
        find("the password is hunter2!x", Doubt::Keep)[0].kind,
        Kind::Password
    );
}

#[test]
fn a_private_key_goes_whole_or_cut_short() {
    let edge = |word| format!("-----{word} RSA PRIVATE {}-----", "KEY");
    let open = format!("{}\n{BODY}\n{BODY}\nAb==", edge("BEGIN"));
    assert_replaced(
        &format!("{open}\n{}", edge("END")),
        &["Key:\n{}\nfor the old host"],
    );
    assert_replaced(&open, &["{} and so on"]);
}

#[test]
fn a_password_that_starts_like_a_code_or_a_word_goes_whole() {
    assert_replaced("1234 and more", &["password: \"{}\""]);
    assert_replaced("1234!x", &["password={}", "The password is {}."]);
    assert_replaced("plums!", &["password: {}"]);
}

#[test]
fn history_also_loses_what_is_doubtful() {
    for text in [
        "token = doubtful",
        "cookie: a=doubtful; b=c",
        "x --secret doubtful",
        "the token is doubtful_1",
        "sk-doubtful-lowercase-words",
    ] {
        assert_eq!(redact(text, Doubt::Keep), text);
        assert!(!redact(text, Doubt::Hide).contains("doubtful"), "{text}");
    }
}

fn alarms(text: &str) -> Vec<String> {
    let found = find(text, Doubt::Keep).into_iter();
    found
        .map(|finding| {
            text[text.floor_char_boundary(finding.span.start.saturating_sub(30))..finding.span.end]
                .into()
        })
        .collect()
}

#[test]
fn the_manual_and_the_lock_file_raise_no_alarm() -> std::io::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..");
    let mut files = vec![root.join("README.md"), root.join("Cargo.lock")];
    for entry in root.join("docs").read_dir()? {
        files.extend(
            Some(entry?.path()).filter(|path| path.extension().is_some_and(|end| end == "md")),
        );
    }
    assert!(files.len() > 5);
    for file in files {
        assert_eq!(
            alarms(&std::fs::read_to_string(&file)?),
            [""; 0],
            "{file:?}"
        );
    }
    Ok(())
}

#[test]
fn any_mix_of_pieces_gives_ordered_spans_on_character_boundaries() {
    let pieces = [
        "password",
        "token",
        "key",
        " is ",
        " for ",
        " is the ",
        ",",
        "identified by ",
        "=",
        ":",
        " ",
        "\n",
        "\"",
        "'",
        "\\",
        "“",
        "**",
        "é",
        "記",
        "🦩",
        "://",
        "@",
        "-u ",
        "mysql -p",
        "echo x | sudo -S",
        "htpasswd -b ",
        "u: ",
        "p:",
        "admin / ",
        ", it is ",
        "door code",
        "12-34",
        "plum",
        "Bearer ",
        "Authorization: ",
        "sk-",
        "value",
        "login: ",
        " / ",
        "|",
        "\n## Passwords\n",
        "密码",
        "İ",
        "Пароль",
        ">",
        "</",
        "--",
        ".",
        BODY,
        "-----BEGIN PRIVATE",
        " KEY-----",
    ];
    let mut seed = 1u64;
    let mut piece = || {
        seed = seed
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        pieces[(seed >> 33) as usize % pieces.len()]
    };
    for _ in 0..3000 {
        let text: String = (0..40).map(|_| piece()).collect();
        for doubt in [Doubt::Keep, Doubt::Hide] {
            let mut end = 0;
            for finding in find(&text, doubt) {
                assert!(end <= finding.span.start, "{text}");
                end = finding.span.end;
                assert!(
                    text.get(finding.span)
                        .is_some_and(|secret| !secret.is_empty()),
                    "{text}"
                );
            }
        }
    }
}
