from pathlib import Path

import jinja2
import msgspec

import puzzlery_expr as expr
from puzzlery._web.assets import asset, plotly_script

templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.globals["asset"] = asset
templates.globals["plotly_script"] = plotly_script
templates.filters["as_json"] = lambda value: msgspec.json.encode(value, enc_hook=float).decode()
templates.filters["clock"] = lambda seconds: expr.format_value("[time]", seconds)
templates.filters["one_line"] = lambda name: name.replace("|", "")
