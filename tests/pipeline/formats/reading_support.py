from casflow.pipeline import CasflowError
from casflow.pipeline.cas import clinical_typesystem
from casflow.pipeline.formats.inputs import Inputs
from casflow.pipeline.formats.reading import ReadOptions


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def read(name, **options):
    """Each document's id, with its text or its error."""
    found = []
    for document in Inputs([name], ReadOptions(**options)):
        try:
            cas = document.to_cas(clinical_typesystem())
            found.append((cas.document_id, cas.text))
        except CasflowError as error:
            found.append((document.id, error))
    return found
