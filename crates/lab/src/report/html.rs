use html_escape::encode_text;

use crate::numbers::grouped;
use crate::origin::Origin;
use crate::{Findings, Verdict};

const STYLE: &str = "\
body { font: 16px/1.5 sans-serif; color: #1a1a1a; background: #fff; max-width: 62rem; margin: 2rem auto; padding: 0 1rem }
svg { max-width: 100%; height: auto }
.wide { overflow-x: auto }
th { white-space: nowrap }
table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; margin-bottom: 1rem }
th, td { padding: 0.2rem 0.6rem; text-align: right; border-bottom: 1px solid #ddd }
th:first-child, td:first-child, .positions :is(th, td):nth-child(-n+3) { text-align: left }
.origin { color: #555; font-size: 14px; overflow-wrap: anywhere }
.positions td:nth-child(3) { overflow-wrap: anywhere; min-width: 14rem }";

const METHOD: &str = "Every policy gets the same bytes, positions and salts; a salt changes which keys \
share a bucket. A table's load is the working set over its entries. Intervals and bars are paired 99% \
intervals over salts, or over positions where there are ten or more and that is wider. A difference whose \
interval is within 2% either way is equal. “Same move” and “same value” are against an unbounded table. \
“Stored move” is the share of move cutoffs that the table's move made.";

/// An element that holds only text.
fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>\n", encode_text(text))
}

fn capitalised(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

fn table(class: &str, rows: &[Vec<String>]) -> String {
    let rows = rows.iter().enumerate().map(|(number, row)| {
        let cells = row.iter().map(|cell| element(if number == 0 { "th" } else { "td" }, cell));
        format!("<tr>{}</tr>\n", String::from_iter(cells))
    });
    format!("<div class=\"wide {class}\"><table>\n{}</table></div>\n", String::from_iter(rows))
}

impl Findings {
    /// One page with the answer, plots and tables. It needs no other file and runs no script.
    pub fn to_html(&self) -> String {
        let verdicts = self.verdicts();
        let title = format!("{}: replacement policies", self.title());
        let mut body = element("h1", &title) + &self.origin_paragraph();
        for section in self.sections(&verdicts) {
            let items = section
                .by_size
                .iter()
                .map(|(size, text)| element("li", &format!("{size}: {text}")));
            body += &element("h2", &capitalised(&section.lead));
            body += &format!("<ul>\n{}</ul>\n", String::from_iter(items));
        }
        let advice = self.advice();
        if !advice.is_empty() {
            body += &(element("h2", "What to use") + &element("p", &advice.join(" ")));
        }
        body +=
            &element("p", &[self.caveats(&verdicts), self.baseline_sentences()].concat().join(" "));
        for &layout in self.design.layouts.iter().filter(|_| !verdicts.is_empty()) {
            body += &self.relative_plot(&verdicts, layout).to_svg();
            body += &self.hits_plot(&verdicts, layout).to_svg();
        }
        for verdict in &verdicts {
            body += &element("h2", &self.heading(verdict));
            body.extend(self.tables(verdict).iter().map(|rows| table("measures", rows)));
            body += &self.depths_plot(verdict).to_svg();
        }
        if let Some(smallest) = verdicts.iter().min_by_key(|verdict| verdict.bytes) {
            body += &element("h2", &format!("Nodes by position, at {}", self.heading(smallest)));
            body += &table("positions", &self.position_rows(smallest));
        }
        body += &(element("h2", "Method") + &element("p", METHOD));
        body.extend(self.how_to_repeat().map(|sentence| element("p", &sentence)));
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <link rel=\"icon\" href=\"data:,\">\n{}<style>\n{STYLE}\n</style>\n</head>\n<body>\n{body}</body>\n</html>\n",
            element("title", &title)
        )
    }

    fn origin_paragraph(&self) -> String {
        let Origin { version, command, seed, .. } = &self.origin;
        // Only the first release did not record its version.
        let mut text = format!("Plyward {}", encode_text(version.as_deref().unwrap_or("0.1.0")));
        text.extend(command.as_ref().map(|line| format!(", <code>{}</code>", encode_text(line))));
        text.extend(seed.map(|seed| format!(", seed {seed}")));
        let salts = &self.design.salts;
        format!("<p class=\"origin\">{text}, {} salts from {}.</p>\n", salts.len(), salts[0])
    }

    fn position_rows(&self, verdict: &Verdict) -> Vec<Vec<String>> {
        let policies = verdict.standings.iter().map(|standing| standing.policy.clone());
        let heading = ["", "name", "position"].map(String::from).into_iter().chain(policies);
        let rows = self.design.positions.iter().enumerate().map(|(at, label)| {
            let nodes = verdict.standings.iter().map(|standing| {
                grouped(standing.mean(|run| run.measures.nodes_by_position[at] as f64))
            });
            [(at + 1).to_string(), label.name.clone(), label.text.clone()]
                .into_iter()
                .chain(nodes)
                .collect()
        });
        [heading.collect()].into_iter().chain(rows).collect()
    }
}
