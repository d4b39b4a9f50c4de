"""Will this result replicate?

Give repliq a result as it was printed, a SciPy test or a statsmodels fit:

>>> import repliq
>>> answer = repliq.assess("HR 0.80 (95% CI 0.65 to 0.98)")
>>> round(answer.llewelyn.significant, 2)
0.33

`prob_significant` and its siblings answer for arrays, and `annotate` for data frames.
"""

from . import answers as answers
from ._errors import AmbiguousError as AmbiguousError
from ._errors import FileError as FileError
from ._errors import ImpossibleError as ImpossibleError
from ._errors import IncompleteError as IncompleteError
from ._errors import RepliqError as RepliqError
from ._errors import RepliqWarning as RepliqWarning
from ._errors import TooLargeError as TooLargeError
from ._errors import UnreadableError as UnreadableError
from ._functions import *
from ._native import __version__ as __version__
from ._records import Figure as Figure
from .answers import Answer as Answer
