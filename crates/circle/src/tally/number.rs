//! Counts, as spreadsheets write them.

const LARGEST: u64 = 1_000_000;

/// None if the cell is not plainly one whole number. A file with semicolons comes from where a comma is the decimal
/// mark, so there "1.200" is 1200, and "12,000" may be twelve.
pub(super) fn count(cell: &str, separator: u8) -> Option<u64> {
    let cell = cell.trim_start_matches(['\'', '+']);
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| cell.strip_suffix(zeros)).unwrap_or(cell);
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let Some(mark) = whole.chars().find(|c| !c.is_ascii_digit()) else {
        return whole.parse().ok().filter(|&number| number <= LARGEST);
    };
    let groups: Vec<&str> = whole.split(mark).collect();
    let may_be_decimals = groups[1..] == ["000"];
    let is_grouping = match mark {
        ' ' | '\u{a0}' | '\u{202f}' | '\u{2009}' | '\'' | '’' => true,
        ',' => !(separator == b';' && may_be_decimals),
        '.' => separator == b';' && !may_be_decimals,
        _ => false,
    };
    let is_grouped = groups.iter().all(|group| is_digits(group))
        && groups[0].len() <= 3
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3)
        && !cell[whole.len()..].starts_with(mark);
    groups.concat().parse().ok().filter(|&number| is_grouping && is_grouped && number <= LARGEST)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_is_read_however_its_thousands_are_marked() {
        for cell in ["1200", "1,200", "1 200", "1\u{a0}200", "1'200", "1200.0", "1,200.00", "1200,00", "01200", "+1200"]
        {
            assert_eq!([count(cell, b','), count(cell, b';')], [Some(1200); 2], "{cell}");
        }
        assert_eq!([count("1.200", b';'), count("12,000", b',')], [Some(1200), Some(12_000)]);
    }

    #[test]
    fn anything_doubtful_is_refused() {
        let cells =
            ["", "-3", "1.5", "1,5", "12,34", "1,2000", "0,200", "1e3", "12?", "12.000", "1,200,00", "½", "1000001"];
        for cell in cells {
            assert_eq!([count(cell, b','), count(cell, b';')], [None; 2], "{cell}");
        }
        assert_eq!([count("1.200", b','), count("12,000", b';')], [None; 2]);
    }
}
