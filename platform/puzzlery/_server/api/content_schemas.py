from litestar import Response, Router, get
from litestar.params import FromPath

from puzzlery._base.errors import NotFoundError
from puzzlery._rules.content.schemas import schema_files


@get("/schemas/{name:str}", role="anyone", media_type="application/schema+json")
async def get_content_schema(name: FromPath[str]) -> Response[bytes]:
    """A JSON Schema for editors: `config.json`, `variant.json` or `front-matter.json`."""
    files = schema_files()
    if f"schemas/{name}" not in files:
        raise NotFoundError(f"The schemas are /{', /'.join(files)}.", field="name")
    return Response(files[f"schemas/{name}"], media_type="application/schema+json")


router = Router("/", route_handlers=[get_content_schema], tags=["Site"])
