"""Draws compile times as a bar chart in SVG."""

from collections.abc import Mapping

LEFT, WIDTH, ROW = 150, 420, 22


def draw(title: str, groups: Mapping[str, Mapping[str, float]]) -> str:
    longest = max(seconds for bars in groups.values() for seconds in bars.values())
    parts = [f'<text x="12" y="22" font-weight="bold">{title}</text>']
    y = 36
    for group, bars in groups.items():
        parts.append(f'<text x="12" y="{y + 14}" fill="#555">{group}</text>')
        for name, seconds in sorted(bars.items(), key=lambda bar: bar[1]):
            length = round(WIDTH * seconds / longest)
            colour = "#1f6feb" if name == "dimlit" else "#b0b7c0"
            parts += [
                f'<text x="{LEFT - 8}" y="{y + 14}" text-anchor="end">{name}</text>',
                f'<rect x="{LEFT}" y="{y}" width="{length}" height="{ROW - 4}" fill="{colour}"/>',
                f'<text x="{LEFT + length + 6}" y="{y + 14}">{seconds:.2f} s</text>',
            ]
            y += ROW
        y += ROW // 2
    size = f'width="{LEFT + WIDTH + 70}" height="{y}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    return "\n".join([head, f'<rect {size} fill="white"/>', *parts, "</svg>\n"])
