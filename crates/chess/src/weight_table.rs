//! The one format of the files of weights in `data/`. A line has a name, a colon, and numbers between spaces.
//! Empty lines and those that start with `#` are passed over.

use std::{fmt::Display, str::FromStr};

pub struct WeightRow<'a, Number> {
    pub name: &'a str,
    pub numbers: Vec<Number>,
}

/// The error gives the first line that is no row of such numbers.
pub fn read<Number: FromStr>(table: &str) -> Result<Vec<WeightRow<'_, Number>>, String> {
    fn row<Number: FromStr>(line: &str) -> Option<WeightRow<'_, Number>> {
        let (name, numbers) = line.split_once(':')?;
        let numbers = numbers.split_ascii_whitespace().map(|number| number.parse().ok()).collect::<Option<_>>()?;
        Some(WeightRow { name, numbers })
    }
    let lines = (1..).zip(table.lines()).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    lines.map(|(number, line)| row(line).ok_or_else(|| format!("line {number}: expected a name and numbers"))).collect()
}

/// One line, with its end.
pub fn line(name: impl Display, numbers: impl IntoIterator<Item = impl Display>) -> String {
    let numbers: Vec<_> = numbers.into_iter().map(|number| number.to_string()).collect();
    format!("{name}: {}\n", numbers.join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_read_back_exactly() {
        let mut rng = fastrand::Rng::with_seed(5);
        for length in 0..50 {
            let numbers: Vec<f32> = (0..length).map(|_| 100.0 * (rng.f32() - 0.5)).collect();
            let table = format!("# A remark\r\n\r\n{}", line("lead before", &numbers));
            let [row] = &read::<f32>(&table).unwrap()[..] else { panic!("{table}") };
            assert_eq!((row.name, &row.numbers), ("lead before", &numbers));
        }
    }

    #[test]
    fn a_number_that_does_not_fit_is_an_error_with_its_line() {
        assert_eq!(read::<i8>("a: 1\nb: 200").err().unwrap(), "line 2: expected a name and numbers");
    }
}
