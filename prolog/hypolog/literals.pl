:- module(hypolog_literals,
          [ clause_literals/2,          % +Clause, -Literals
            clause_groups/2,            % +Clause, -Groups
            term_groups/2,              % +Terms, -Groups
            plain_atoms/2,              % @Conjunction, -Atoms
            all_plain/1,                % @Terms
            freeze_from/2,              % +Variables, +Index
            literals_clause/2,          % +Literals, -Clause
            frozen_copy/3,              % +Term, -Ground, -Variables
            is_frozen/1,                % +Ground
            thawed/3                    % +Variables, +Ground, -Term
          ]).
:- set_prolog_flag(optimise, true).
:- autoload(library(lists), [append/2]).

/** <module> Clauses as sets of signed literals

A clause is written as `Head :- Body`, as `:- Body`, or as a bare set of
literals: one atom, a list, or atoms joined by `;` or `,`. A head may be a
disjunction. `\+` and not/1 flip the sign of a literal, so `p :- \+ q` is the
clause `p ; q`. Inside, a literal is `+Atom` (a head) or `-Atom` (in the body).
*/

%!  clause_literals(+Clause, -Literals:list) is det.
%
%   Literals are those of Clause, in order.
%
%   @error type_error(literal, Part) if a part of Clause is no literal.

clause_literals(Clause, Literals) :-
    clause_runs(Clause, Runs),
    runs_literals(Runs, Literals).

runs_literals([], []).
runs_literals([key(Sign, _, _)-Atoms|Runs], Literals) :-
    signed(Atoms, Sign, Literals, Rest),
    runs_literals(Runs, Rest).

signed([], _, Rest, Rest).
signed([Atom|Atoms], Sign, [Literal|Literals], Rest) :-
    literal(Sign, Atom, Literal),
    signed(Atoms, Sign, Literals, Rest).

literal(+, Atom, +Atom).
literal(-, Atom, -Atom).

%!  clause_groups(+Clause, -Groups:list(pair)) is det.
%
%   Groups holds key(Sign, Name, Arity)-Atoms for each kind of literal, ordered by key.

clause_groups(Clause, Groups) :-
    clause_runs(Clause, Runs),
    keysort(Runs, Sorted),
    merge_runs(Sorted, Groups).

%!  term_groups(+Terms:list, -Groups:list(pair)) is det.
%
%   As clause_groups/2, for terms that are taken as they are.

term_groups(Terms, Groups) :-
    term_runs(Terms, Runs),
    keysort(Runs, Sorted),
    merge_runs(Sorted, Groups).

term_runs([], []).
term_runs([Term|Terms], [key(+, Name, Arity)-[Term]|Runs]) :-
    functor(Term, Name, Arity),
    term_runs(Terms, Runs).

merge_runs([], []).
merge_runs([Key-Run|Runs], [Key-Atoms|Groups]) :-
    same_key(Runs, Key, More, Rest),
    (   More == []
    ->  Atoms = Run
    ;   append([Run|More], Atoms)
    ),
    merge_runs(Rest, Groups).

same_key([Key-Run|Runs], Key, [Run|More], Rest) :-
    !,
    same_key(Runs, Key, More, Rest).
same_key(Rest, _, [], Rest).

%   A run is a stretch of literals of one kind. Only its first needs to be looked at closely.

clause_runs(Clause, Runs) :-
    (   var(Clause)
    ->  not_a_literal(Clause)
    ;   Clause = (Head :- Body)
    ->  runs(Head, head, Runs, Rest),
        runs(Body, body, Rest, [])
    ;   Clause = (:- Body)
    ->  runs(Body, body, Runs, [])
    ;   runs(Clause, set, Runs, [])
    ).

runs(Term, Place, Runs, Rest) :-
    (   var(Term)
    ->  not_a_literal(Term)
    ;   empty(Term, Place)
    ->  Runs = Rest
    ;   joined(Term, Place, First, Others)
    ->  (   is_plain(First)
        ->  functor(First, Name, Arity),
            sign(Place, Sign),
            Runs = [key(Sign, Name, Arity)-[First|Atoms]|Runs1],
            (   Place == body
            ->  run(Others, Name, Arity, Atoms, After)
            ;   Atoms = [],
                After = Others
            )
        ;   runs(First, Place, Runs, Runs1),
            After = Others
        ),
        runs(After, Place, Runs1, Rest)
    ;   sign(Place, Sign),
        single(Term, Sign, Run),
        Runs = [Run|Rest]
    ).

run(Term, Name, Arity, Atoms, After) :-
    (   nonvar(Term),
        Term = (Atom, Others),
        nonvar(Atom),
        functor(Atom, Name, Arity)
    ->  Atoms = [Atom|More],
        run(Others, Name, Arity, More, After)
    ;   Atoms = [],
        After = Term
    ).

single(Term, Sign, Run) :-
    (   is_plain(Term)
    ->  functor(Term, Name, Arity),
        Run = key(Sign, Name, Arity)-[Term]
    ;   nonvar(Term),
        negation(Term, Negated)
    ->  opposite(Sign, Opposite),
        single(Negated, Opposite, Run)
    ;   not_a_literal(Term)
    ).

empty([], _).
empty(true, body).
empty(false, head).
empty(false, set).

joined([First|Others], _, First, Others).
joined((First, Others), Place, First, Others) :- Place \== head.
joined((First ; Others), Place, First, Others) :- Place \== body.
joined('|'(First, Others), Place, First, Others) :- Place \== body.

sign(head, +).
sign(set, +).
sign(body, -).

opposite(+, -).
opposite(-, +).

negation(\+ Atom, Atom).
negation(not(Atom), Atom).

%!  plain_atoms(@Conjunction, -Atoms:list) is semidet.
%
%   Conjunction holds only atoms of logic: none is negated or made of literals.

plain_atoms(Conjunction, [Atom|Atoms]) :-
    nonvar(Conjunction),
    (   Conjunction = (Atom, Others)
    ->  callable(Atom),
        \+ connective(Atom),
        plain_atoms(Others, Atoms)
    ;   is_plain(Conjunction),
        Atom = Conjunction,
        Atoms = []
    ).

%!  all_plain(@Terms:list) is semidet.
%
%   As plain_atoms/2, for a list.

all_plain([]).
all_plain([Term|Terms]) :-
    callable(Term),
    \+ connective(Term),
    all_plain(Terms).

is_plain(Term) :-
    callable(Term),
    \+ connective(Term).

connective((_, _)).
connective((_ ; _)).
connective('|'(_, _)).
connective((_ -> _)).
connective((_ :- _)).
connective((:- _)).
connective([_|_]).
connective(\+ _).
connective(not(_)).
connective(true).
connective(false).
connective('$hypolog_variable'(_)).

not_a_literal(Term) :-
    throw(error(type_error(literal, Term), _)).

%!  literals_clause(+Literals:list, -Clause) is det.
%
%   Clause is `Head :- Body`, or Head alone. With no positive literal, Head is `false`.

literals_clause(Literals, Clause) :-
    sides(Literals, Heads, Goals),
    chain(Heads, ;, Head),
    (   Goals == []
    ->  Clause = Head
    ;   chain(Goals, ',', Body),
        Clause = (Head :- Body)
    ).

sides([], [], []).
sides([Literal|Literals], Heads, Goals) :-
    (   Literal = +Atom
    ->  Heads = [Atom|Heads1],
        sides(Literals, Heads1, Goals)
    ;   Literal = -Atom,
        Goals = [Atom|Goals1],
        sides(Literals, Heads, Goals1)
    ).

chain([], _, false).
chain([Atom|Atoms], Operator, Chain) :-
    (   Atoms == []
    ->  Chain = Atom
    ;   Chain =.. [Operator, Atom, Rest],
        chain(Atoms, Operator, Rest)
    ).

%!  frozen_copy(+Term, -Ground, -Variables:compound) is det.
%
%   Ground is Term with a new constant for each variable. Variables lets thawed/3 undo that.

frozen_copy(Term, Ground, Variables) :-
    term_variables(Term, List),
    (   List == []
    ->  Ground = Term,
        Variables = none
    ;   copy_term_nat(List-Term, Copies-Ground),
        Variables =.. [variables|List],
        freeze_from(Copies, 1)
    ).

%!  freeze_from(+Variables:list, +Index) is det.
%
%   Bind each variable to a constant of its own, numbered from Index.

freeze_from([], _).
freeze_from(['$hypolog_variable'(Index)|Copies], Index) :-
    Next is Index + 1,
    freeze_from(Copies, Next).

%!  is_frozen(+Ground) is semidet.
%
%   Ground stands for a variable.

is_frozen('$hypolog_variable'(_)).

%!  thawed(+Variables, +Ground, -Term) is det.

thawed(Variables, Ground, Term) :-
    (   Variables == none
    ->  Term = Ground
    ;   Ground = '$hypolog_variable'(Index)
    ->  arg(Index, Variables, Term)
    ;   compound(Ground)
    ->  compound_name_arguments(Ground, Name, Arguments),
        thawed_all(Arguments, Variables, Thawed),
        compound_name_arguments(Term, Name, Thawed)
    ;   Term = Ground
    ).

thawed_all([], _, []).
thawed_all([Ground|Grounds], Variables, [Term|Terms]) :-
    thawed(Variables, Ground, Term),
    thawed_all(Grounds, Variables, Terms).
