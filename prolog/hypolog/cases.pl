:- module(hypolog_cases,
          [ new_generator/3,            % +Session, +Atoms, -Generator
            random_atom/4,              % +Generator, +Target, +Size, -Atom
            mutated_atom/3,             % +Generator, +Atom, -Mutant
            fill_atom/2,                % +Generator, ?Atom
            least_instance/2,           % +Generator, ?Atom
            derived_atom/2,             % +Module, ?Atom
            with_seed/2                 % +Seed, :Goal
          ]).
:- use_module(library(apply), [exclude/3, foldl/4, maplist/3]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [append/3, member/2, nth1/3, nth1/4, numlist/3, same_length/2]).
:- use_module(library(random), [maybe/1, random_between/3, random_member/2, random_permutation/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- autoload(library(terms), [same_functor/2]).
:- use_module(proof).
:- use_module(proof_tree, [program_goal/2]).
:- use_module(term_types).

/** <module> Making up atoms of the right types

    generator(Relations, Constructors, Kinds)

has the typed targets, the symbols of term_types.pl that have parts, and for each
type kind(Constants, Constructors).
*/

:- meta_predicate with_seed(+, 0).

%!  with_seed(+Seed, :Goal) is semidet.
%
%   Call Goal once with the random numbers of Seed, and leave the user's alone.

with_seed(Seed, Goal) :-
    random_property(state(State)),
    setup_call_cleanup(set_random(seed(Seed)), once(Goal), set_random(state(State))).

%!  new_generator(+Session, +Atoms, -Generator) is det.
%
%   Generator makes terms like those in Atoms and in the background's tables. Where
%   they show few values, more are added. A variable in Atoms links its places.

new_generator(Session, Atoms, generator(Relations, Constructors, Kinds)) :-
    _{targets: Targets, body: Body, helpers: Helpers, background: Module} :< Session,
    findall(Row, table_row(Helpers, Module, Row), Rows),
    copy_term(Atoms, Numbered),
    numbervars(Numbered, 0, _),
    append(Numbered, Rows, Seen),
    append(Targets, Body, Declarations),
    findall(relation(Name, Types), ( member(signature(Name, Arity, Given, _), Declarations),
                                     ( Given == any -> length(Types, Arity) ; Types = Given ) ),
            Declared),
    term_types(Declared, Seen, Relations, Found),
    with_lists(Relations, Found, Symbols),
    exclude(is_constant, Symbols, Constructors),
    findall(Type, ( member(relation(_, Types), Relations), member(Type, Types)
                  ; member(symbol(_, Whole, Parts), Symbols), member(Type, [Whole|Parts]) ),
            All),
    sort(All, Distinct),
    findall(Type-Kind, ( member(Type, Distinct), kind(Type, Symbols, Kind) ), Pairs),
    list_to_assoc(Pairs, Kinds).

table_row(Helpers, Module, Row) :-
    member(helper(Name, Types, _, table), Helpers),
    atom(Name),
    same_length(Types, Arguments),
    Row =.. [Name|Arguments],
    limit(500, Module:Row).

with_lists(Relations, Found, Symbols) :-
    (   \+ memberchk(symbol('[|]', _, _), Found),
        (   memberchk(symbol([], List, []), Found)
        ;   member(relation(_, Types), Relations),
            memberchk(list, Types),
            List = list
        )
    ->  Symbols = [symbol([], List, []), symbol('[|]', List, [item, List])|Found]
    ;   Symbols = Found
    ).

is_constant(symbol(_, _, [])).

kind(Type, Symbols, kind(Constants, Constructors)) :-
    findall(Symbol, ( member(Symbol, Symbols), Symbol = symbol(_, Type, [_|_]) ), Constructors),
    findall(Constant, member(symbol(Constant, Type, []), Symbols), Seen),
    (   (   Constructors == []
        ;   Seen == [],
            forall(member(symbol(_, _, Parts), Constructors), memberchk(Type, Parts))
        )
    ->  ( memberchk(symbol(s, _, [_]), Symbols) -> Least = 1 ; Least = 0 ),
        ( member(symbol(_, _, Places), Symbols), memberchk(Type, Places) -> Most = 9 ; Most = 20 ),
        more_constants(Seen, Least-Most, More)
    ;   More = []
    ),
    append(Seen, More, Both),
    sort(Both, Constants).

more_constants(Seen, Least-Most, More) :-
    (   ( Seen == [] ; member(Number, Seen), number(Number) )
    ->  numlist(Least, Most, More)
    ;   Seen = [_, _, _, _|_]
    ->  More = []
    ;   More = [a, b, c, d]
    ).

atom_types(generator(Relations, _, _), Atom, Arguments, Types) :-
    Atom =.. [Name|Arguments],
    same_length(Arguments, Types),
    memberchk(relation(Name, Types), Relations).

%!  random_atom(+Generator, +Target, +Size, -Atom) is det.
%
%   Atom is of the relation of the atom Target, with up to Size constructors in each
%   argument.

random_atom(Generator, Target, Size, Atom) :-
    functor(Target, Name, Arity),
    functor(Atom, Name, Arity),
    atom_types(Generator, Atom, Arguments, Types),
    maplist(random_up_to(Generator, Size), Types, Arguments).

random_up_to(Generator, Most, Type, Term) :-
    random_between(0, Most, Size),
    random_term(Generator, Size, Type, Term).

random_term(Generator, Size, Type, Term) :-
    Generator = generator(_, _, Kinds),
    ( get_assoc(Type, Kinds, kind(Constants, Constructors)) -> true ; Constants-Constructors = []-[] ),
    (   Constructors \== [],
        ( Size > 0 ; Constants == [], Size > -4 )
    ->  random_member(symbol(Functor, _, Types), Constructors),
        findall(x, member(Type, Types), Own),
        length(Own, Branches),
        Less is min(Size - 1, (Size - 1) div max(1, Branches)),
        maplist(random_part(Generator, Type, Less), Types, Parts),
        Term =.. [Functor|Parts]
    ;   random_member(Constant, Constants)
    ->  Term = Constant
    ;   Term = 0
    ).

random_part(Generator, Whole, Size, Type, Part) :-
    (   ( Type == Whole ; Size < 0 )
    ->  random_term(Generator, Size, Type, Part)
    ;   Most is min(Size, 2),
        random_up_to(Generator, Most, Type, Part)
    ).

%!  mutated_atom(+Generator, +Atom, -Mutant) is det.
%
%   Mutant has one term replaced, wrapped in a constructor, or taken out of one. Or
%   two arguments grow by the same part, which often keeps an atom true.

mutated_atom(Generator, Atom, Mutant) :-
    atom_types(Generator, Atom, Arguments, Types),
    (   Arguments == []
    ->  Changed = []
    ;   maybe(0.5),
        grow_two(Generator, Types, Arguments, Grown)
    ->  Changed = Grown
    ;   mutate_one(Generator, Types, Arguments, Changed)
    ),
    functor(Atom, Name, _),
    Mutant =.. [Name|Changed].

grow_two(Generator, Types, Terms, Grown) :-
    findall(Type-[First, Second], ( nth1(First, Types, Type), nth1(Second, Types, Type), First < Second ), Pairs),
    random_member(Type-Positions, Pairs),
    wrapper(Generator, Type, Wrapper),
    foldl(grow_at(Wrapper), Positions, Terms, Grown).

grow_at(Wrapper, Position, Terms, Grown) :-
    nth1(Position, Terms, Term, Others),
    wrap_inside(Wrapper, Term, Longer),
    nth1(Position, Grown, Longer, Others).

%   Around is a constructor with random parts, and with Hole at the place Position.
wrapper(Generator, Type, wrapper(Position, Hole, Around)) :-
    Generator = generator(_, Constructors, _),
    member(symbol(Functor, Type, Places), Constructors),
    nth1(Position, Places, Type),
    !,
    maplist(random_term(Generator, 0), Places, Fresh),
    nth1(Position, Fresh, _, Others),
    nth1(Position, Parts, Hole, Others),
    Around =.. [Functor|Parts].

wrap_inside(Wrapper, Term, Wrapped) :-
    copy_term(Wrapper, wrapper(Position, Hole, Around)),
    (   same_functor(Term, Around),
        maybe(0.6)
    ->  Term =.. [Functor|Parts],
        grow_at(Wrapper, Position, Parts, Grown),
        Wrapped =.. [Functor|Grown]
    ;   Hole = Term,
        Wrapped = Around
    ).

mutate_one(Generator, Types, Terms, Changed) :-
    length(Terms, Count),
    random_between(1, Count, Position),
    nth1(Position, Terms, Term, Others),
    nth1(Position, Types, Type),
    mutate(Generator, Type, Term, Mutant),
    nth1(Position, Changed, Mutant, Others).

mutate(Generator, Type, Term, Mutant) :-
    Generator = generator(_, Constructors, _),
    term_symbol(Constructors, Term, symbol(Functor, _, Types), Parts),
    random_between(1, 10, Choice),
    (   Parts \== [], Choice > 3
    ->  mutate_one(Generator, Types, Parts, Changed),
        Mutant =.. [Functor|Changed]
    ;   Choice =:= 1, nth1(Position, Types, Type)
    ->  nth1(Position, Parts, Mutant)
    ;   Choice =:= 2, wrapper(Generator, Type, wrapper(_, Term, Around))
    ->  Mutant = Around
    ;   random_up_to(Generator, 2, Type, Mutant)
    ).

%!  fill_atom(+Generator, ?Atom) is det.
%!  least_instance(+Generator, ?Atom) is nondet.
%
%   Bind the variables of Atom to terms of their types: small random ones, or on
%   backtracking a few of the least.

fill_atom(Generator, Atom) :-
    atom_types(Generator, Atom, Arguments, Types),
    maplist(fill(random_up_to(Generator, 2), Generator), Types, Arguments).

least_instance(Generator, Atom) :-
    atom_types(Generator, Atom, Arguments, Types),
    maplist(fill(least_term(Generator), Generator), Types, Arguments).

fill(Maker, Generator, Type, Term) :-
    (   var(Term)
    ->  call(Maker, Type, Term)
    ;   ground(Term)
    ->  true
    ;   Generator = generator(_, Constructors, _),
        term_symbol(Constructors, Term, symbol(_, _, Types), Parts),
        maplist(fill(Maker, Generator), Types, Parts)
    ).

least_term(Generator, Type, Term) :-
    between(0, 7, Attempt),
    Size is Attempt // 2,
    with_seed(Attempt, random_term(Generator, Size, Type, Term)).

%!  derived_atom(+Module, ?Atom) is semidet.
%
%   Bind Atom by a random derivation from the clauses of Module. Cuts, negations and
%   tests on unbound terms are passed over, so the result is only likely to be true.

derived_atom(Module, Atom) :-
    random_between(2, 7, Depth),
    bounded_proof(derive(Atom, Module, Depth), 3000, Outcome),
    Outcome == true,
    acyclic_term(Atom),
    term_attvars(Atom, []).

derive(Goal, _, _) :-
    ( var(Goal) ; Goal == ! ; Goal == true ; Goal = (\+ _) ),
    !.
derive(Goal, Module, Depth) :-
    ( Goal = (First, Rest) ; Goal = (First -> Rest) ),
    !,
    derive(First, Module, Depth),
    derive(Rest, Module, Depth).
derive((Left ; Right), Module, Depth) :-
    !,
    random_permutation([Left, Right], Branches),
    member(Branch, Branches),
    derive(Branch, Module, Depth).
derive(Goal, Module, Depth) :-
    program_goal(Module:Goal, Definer),
    !,
    findall(Goal-Body, limit(200, clause(Definer:Goal, Body)), Clauses),
    random_permutation(Clauses, Shuffled),
    member(Goal-Body, Shuffled),
    ( Body == true -> true ; Depth > 0 ),
    Below is Depth - 1,
    derive(Body, Definer, Below).
derive(Goal, Module, _) :-
    catch(Module:Goal, error(_, _), true).
