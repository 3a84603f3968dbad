//! A table as a LaTeX `tabular` with the rules of `booktabs`, to be put into a float with `\input`.

use std::io::{self, Write};

use super::table::{Column, Layout, Table};

pub(super) fn write(out: &mut dyn Write, table: &Table) -> io::Result<()> {
    for comment in [&table.title, &table.note].into_iter().filter(|text| !text.is_empty()) {
        writeln!(out, "% {}", escaped(comment))?;
    }
    let columns = table.shown().map(|column| match column.layout {
        Layout::Number => "r".into(),
        Layout::Paragraph(share) => format!(r"p{{{share:.2}\linewidth}}"),
        Layout::Name | Layout::Hidden => "l".into(),
    });
    writeln!(out, "\\begin{{tabular}}{{@{{}}{}@{{}}}}\n\\toprule", columns.collect::<String>())?;
    let has_paragraphs = table.shown().any(|column| matches!(column.layout, Layout::Paragraph(_)));
    let line = |cell: &dyn Fn(&Column) -> String| {
        let cells = table.shown().map(|column| match column.layout {
            Layout::Paragraph(_) => format!(r"\raggedright {}", cell(column)),
            _ => cell(column),
        });
        // `\raggedright` takes over `\\`.
        let end = if has_paragraphs { r"\tabularnewline" } else { r"\\" };
        format!("{} {end}", cells.collect::<Vec<_>>().join(" & "))
    };
    writeln!(out, "{}\n\\midrule", line(&|column| escaped(&column.title)))?;
    for row in 0..table.height() {
        write!(out, "{}", line(&|column| escaped(&column.entries[row].text)))?;
        // Intervals stand below their figures, which keeps the table narrow.
        let has_spread = table.shown().any(|column| column.entries[row].spread.is_some());
        if has_spread {
            let small = |spread: &String| format!(r"{{\scriptsize {}}}", escaped(spread));
            let spread = |column: &Column| column.entries[row].spread.iter().map(small).collect();
            write!(out, "[-2pt]\n{}", line(&spread))?;
        }
        let is_spaced = (has_spread || has_paragraphs) && row + 1 < table.height();
        writeln!(out, "{}", if is_spaced { r" \addlinespace[2pt]" } else { "" })?;
    }
    writeln!(out, "\\bottomrule\n\\end{{tabular}}")
}

/// Text that LaTeX prints as it is, on one line, in any font encoding and with no package.
fn escaped(text: &str) -> String {
    let (mut latex, mut previous) = (String::new(), ' ');
    for c in text.chars() {
        // Two of these in a row would be set as a dash or a quotation mark.
        if "-–,".contains(previous) && "-–,".contains(c) {
            latex += r"\kern0pt";
        }
        match c {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => latex.extend(['\\', c]),
            // At the start of a row, these would be read as an argument of the `\\` before them.
            '[' | '*' => latex.extend(['{', c, '}']),
            '\\' => latex += r"\textbackslash{}",
            '^' => latex += r"\textasciicircum{}",
            '~' => latex += r"\textasciitilde{}",
            '<' => latex += r"\textless{}",
            '>' => latex += r"\textgreater{}",
            '|' => latex += r"\textbar{}",
            '`' => latex += r"\textasciigrave{}",
            '\'' => latex += r"\textquotesingle{}",
            '"' => latex += r"\texttt{\char34}",
            'µ' => latex += r"\textmu{}",
            '×' => latex += r"$\times$",
            '–' => latex += "--",
            _ if c.is_control() => latex.push(' '),
            _ => latex.push(c),
        }
        previous = c;
    }
    latex
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_holds_no_command_ligature_or_line_break() {
        let cases = [
            (r"\input{/etc/x}", r"\textbackslash{}input\{/etc/x\}"),
            ("50% of $a_1 & #2", r"50\% of \$a\_1 \& \#2"),
            ("[1pt]*\n\r^^M", r"{[}1pt]{*}  \textasciicircum{}\textasciicircum{}M"),
            ("--fast", r"-\kern0pt-fast"),
            ("2× (1–3 µs)", r"2$\times$ (1--3 \textmu{}s)"),
        ];
        for (text, latex) in cases {
            assert_eq!(escaped(text), latex);
        }
    }
}
