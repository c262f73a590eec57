/** Whether the first of the system's languages is another than English. */
export const isForeign = (languages: readonly string[]): boolean =>
  /^(?!en\b|c\b|posix\b)[a-z]/i.test(languages[0] ?? "");
