"""Five people live on five different floors. Who lives where? (Dinesman's puzzle, from SICP 4.3.2.)"""

from fourfold.amb import all_different, constrain, require, restrict

PEOPLE = ["baker", "cooper", "fletcher", "miller", "smith"]

program = constrain(
    [restrict(person, range(1, 6)) for person in PEOPLE],
    all_different(PEOPLE),
    require(lambda baker: baker != 5),
    require(lambda cooper: cooper != 1),
    require(lambda fletcher: fletcher not in (1, 5)),
    require(lambda miller, cooper: miller > cooper),
    require(lambda smith, fletcher: abs(smith - fletcher) != 1),
    require(lambda fletcher, cooper: abs(fletcher - cooper) != 1),
)

if __name__ == "__main__":
    for solution in program:
        print(solution)
