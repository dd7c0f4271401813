"""Grade the example campaign against requirements that a LangChain loader has read.

Needs the `community` extra. Any loader will do, so requirements can come from a wiki or a drive.
"""

from pathlib import Path

from langchain_community.document_loaders import TextLoader

import crowdjudge

CAMPAIGN = Path(__file__).parent / "campaign"

documents = TextLoader(CAMPAIGN / "requirements.md", encoding="utf-8").load()
result = crowdjudge.assess([CAMPAIGN / "reports"], requirements=documents)

for standing in result.standings:
    print(standing.rank, standing.tester, standing.overall)
