use html_escape::encode_text;

use super::tables::grouped;
use crate::{Findings, Verdict};

const STYLE: &str = "\
body { font: 16px/1.5 sans-serif; color: #1a1a1a; background: #fff; max-width: 62rem; margin: 2rem auto; padding: 0 1rem }
svg { max-width: 100%; height: auto }
.wide { overflow-x: auto }
th { white-space: nowrap }
table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; margin-bottom: 1rem }
th, td { padding: 0.2rem 0.6rem; text-align: right; border-bottom: 1px solid #ddd }
th:first-child, td:first-child, .positions :is(th, td):nth-child(-n+3) { text-align: left }
.positions td:nth-child(3) { overflow-wrap: anywhere; min-width: 14rem }";

const METHOD: &str = "Every policy gets the same bytes, positions and salts; a salt changes which keys \
share a bucket. Bars and spreads are one standard deviation over salts. Intervals are paired 95% intervals \
over salts, widened to cover that over positions when there are ten or more. “Stored move” is the share of \
move cutoffs that the table's move made.";

/// An element that holds only text.
fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>\n", encode_text(text))
}

fn table(class: &str, rows: &[Vec<String>]) -> String {
    let rows = rows.iter().enumerate().map(|(number, row)| {
        let cells = row.iter().map(|cell| element(if number == 0 { "th" } else { "td" }, cell));
        format!("<tr>{}</tr>\n", String::from_iter(cells))
    });
    format!("<div class=\"wide {class}\"><table>\n{}</table></div>\n", String::from_iter(rows))
}

impl Findings {
    /// One page with the verdicts, plots and tables. It needs no other file and runs no script.
    pub fn to_html(&self) -> String {
        let (verdicts, title) =
            (self.verdicts(), format!("{}: replacement policies", self.title()));
        let mut body =
            element("h1", &title) + &element("p", &format!("{}.", self.design.summary()));
        let sentences =
            verdicts.iter().map(|verdict| format!("{}: {verdict}", self.heading(verdict)));
        let items = sentences.chain(self.conclusions()).map(|sentence| element("li", &sentence));
        body += &format!("<ul>\n{}</ul>\n", String::from_iter(items));
        for &layout in self.design.layouts.iter().filter(|_| !verdicts.is_empty()) {
            body += &self.nodes_plot(&verdicts, layout).to_svg();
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
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <link rel=\"icon\" href=\"data:,\">\n{}<style>\n{STYLE}\n</style>\n</head>\n<body>\n{body}</body>\n</html>\n",
            element("title", &title)
        )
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
