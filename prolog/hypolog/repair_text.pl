:- module(hypolog_repair_text,
          [ clause_listing/4,           % +Module, +Term, +Names, -Text
            changed_listing/5,          % +Module, +Entry, +Term, +Names, -Text
            goal_listing/3              % +Module, +Term, -Text
          ]).
:- use_module(library(apply), [exclude/3, foldl/4, foldl/6, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2, same_length/2]).
:- use_module(clause_forms).

/** <module> Goals and clauses as text

A changed clause keeps its author's layout, comments and names wherever it is the same.
*/

%!  goal_listing(+Module, +Term, -Text) is det.
%
%   Text is Term with the operators of Module, shortened if it is very large.

goal_listing(Module, Term, Text) :-
    copy_term_nat(Term, Copy),
    (   acyclic_term(Copy)
    ->  numbervars(Copy, 0, _, [singletons(true)]),
        written([module(Module), max_depth(40)], 1200, Copy, Text)
    ;   format(string(Text), '~W', [Copy, [quoted(true), cycles(true), max_depth(10)]])
    ).

%   With spaces around the operators that stand outside all arguments.
written(Options, Priority, Term, Text) :-
    Options = [module(Module)|_],
    (   compound(Term),
        compound_name_arguments(Term, Name, [Left, Right]),
        current_op(Own, Type, Module:Name),
        operand_priorities(Type, Own, LeftMost, RightMost),
        Name \== (:)
    ->  written(Options, LeftMost, Left, LeftText),
        written(Options, RightMost, Right, RightText),
        ( Name == ',' -> Between = ", " ; format(string(Between), ' ~q ', [Name]) ),
        bracketed(Own > Priority, [LeftText, Between, RightText], Text)
    ;   Term = (\+ Goal)
    ->  written(Options, 900, Goal, Negated),
        bracketed(900 > Priority, ["\\+ ", Negated], Text)
    ;   format(string(Text), '~W',
               [Term, [quoted(true), numbervars(true), spacing(next_argument), priority(Priority)|Options]])
    ).

operand_priorities(xfx, Own, Below, Below) :- Below is Own - 1.
operand_priorities(xfy, Own, Below, Own) :- Below is Own - 1.
operand_priorities(yfx, Own, Own, Below) :- Below is Own - 1.

bracketed(IsNeeded, Parts, Text) :-
    atomic_list_concat(Parts, Inner),
    ( call(IsNeeded) -> format(string(Text), '(~w)', [Inner]) ; atom_string(Inner, Text) ).

%!  clause_listing(+Module, +Term, +Names, -Text) is det.
%
%   Text is the clause Term, with the Names that still suit its variables.

clause_listing(Module, Term, Names, Text) :-
    named(Term, Names, Named),
    clause_parts(Named, Neck, Head, Goals),
    written([module(Module)], 1199, Head, HeadText),
    (   Named == Head
    ->  format(string(Text), '~s.', [HeadText])
    ;   maplist(written([module(Module)], 999), Goals, Texts),
        ( Texts == [] -> Body = true ; atomic_list_concat(Texts, ',\n    ', Body) ),
        format(string(Text), '~s ~w~n    ~w.', [HeadText, Neck, Body])
    ).

named(Term, Names, Named) :-
    copy_term(Term-Names, Named-Given),
    term_singletons(Named, Singletons),
    exclude(unsuited(Singletons), Given, Kept),
    maplist(give_name, Kept),
    maplist(give_name('_'), Singletons),
    term_variables(Named, Unnamed),
    foldl(new_name(Given), Unnamed, 0, _).

%   A variable that stands once has a name with an underscore, and no other has.
unsuited(Singletons, Name = Variable) :-
    (   member(Singleton, Singletons),
        Singleton == Variable
    ->  \+ sub_atom(Name, 0, _, _, '_')
    ;   sub_atom(Name, 0, _, _, '_')
    ).

give_name(Name = Variable) :-
    give_name(Name, Variable).

give_name(Name, Variable) :-
    ignore(Variable = '$VAR'(Name)).

new_name(Taken, '$VAR'(Name), Number0, Number) :-
    between(Number0, inf, Index),
    format(atom(Name), '~W', ['$VAR'(Index), [numbervars(true)]]),
    \+ memberchk(Name = _, Taken),
    !,
    Number is Index + 1.

%!  changed_listing(+Module, +Entry, +Term, +Names, -Text) is det.
%
%   Text is the clause Term, made by patching the text of Entry (listings.pl) if that
%   reads back as Term.

changed_listing(Module, entry(_, _, _, Place), Term, Names, Text) :-
    (   Place = at(_, _, Written),
        catch(patched(Module, Written, Term, Names, Text), error(syntax_error(_), _), fail)
    ->  true
    ;   clause_listing(Module, Term, Names, Text)
    ).

patched(Module, Written, Term, Names, Text) :-
    term_string(Old, Written, [module(Module), variable_names(OldNames), subterm_positions(Position)]),
    maplist(give_name, OldNames),
    term_variables(Old, Anonymous),
    maplist(give_name('_'), Anonymous),
    named(Term, Names, New),
    clause_parts(Old, _, OldHead, _),
    clause_parts(New, _, NewHead, _),
    ( Old == OldHead -> New == NewHead ; New \== NewHead ),
    phrase(patches(Module-Written, 1200, Old, New, Position), Patches),
    sort(0, @>=, Patches, LastFirst),
    foldl(apply_patch, LastFirst, Written, Text),
    term_string(Read, Text, [module(Module)]),
    Read =@= Term.

apply_patch(patch(From, To, New), Text0, Text) :-
    sub_string(Text0, 0, From, _, Before),
    sub_string(Text0, To, _, 0, After),
    format(string(Text), '~s~w~s', [Before, New, After]).

patches(_, _, Old, New, _) -->
    { Old == New },
    !.
patches(Source, _, Old, New, parentheses_term_position(_, _, Inner)) -->
    !,
    patches(Source, 1200, Old, New, Inner).
patches(Source, _, {Old}, {New}, brace_term_position(_, _, Inner)) -->
    !,
    patches(Source, 1200, Old, New, Inner).
patches(Source, _, Old, New, Position) -->
    { ( Old = (_, _) ; New = (_, _) ),
      placed_goals(Old, Position, Goals),
      conjuncts(New, NewGoals),
      \+ ( same_length(Goals, NewGoals), \+ ( member(Goal-_, Goals), is_moved(Goal, Goals, NewGoals) ) ),
      NewGoals \== []
    },
    !,
    { maplist(goal_text(Source, Goals), NewGoals, Texts),
      separator(Source, Position, Separator),
      atomic_list_concat(Texts, Separator, Text)
    },
    patch(Position, Text).
patches(Source, _, Old, New, term_position(_, _, From, To, Positions)) -->
    { compound(New),
      compound_name_arguments(Old, OldName, OldArguments),
      compound_name_arguments(New, NewName, NewArguments),
      same_length(OldArguments, NewArguments),
      ( OldName == NewName ; OldArguments == NewArguments ),
      Source = Module-_,
      ( current_op(Priority, _, Module:NewName), Priority > 999 -> Inner = 1150 ; Inner = 699 )
    },
    !,
    ( { OldName == NewName } -> [] ; { format(string(Name), '~q', [NewName]) }, [patch(From, To, Name)] ),
    foldl(patches(Source, Inner), OldArguments, NewArguments, Positions).
patches(Module-_, Priority, _, New, Position) -->
    { written([module(Module)], Priority, New, Text) },
    patch(Position, Text).

patch(Position, Text) -->
    { arg(1, Position, From), arg(2, Position, To) },
    [patch(From, To, Text)].

placed_goals(Goal, Position, Goals) :-
    (   Goal = (First, Rest),
        Position = term_position(_, _, _, _, [Own, Others])
    ->  Goals = [First-Own|More],
        placed_goals(Rest, Others, More)
    ;   Goals = [Goal-Position]
    ).

is_moved(Goal, Goals, NewGoals) :-
    append(Before, [Same-_|_], Goals),
    Same == Goal,
    same_length(Before, NewBefore),
    append(NewBefore, [Other|_], NewGoals),
    Other \== Goal,
    memberchk(Goal, NewGoals).

goal_text(Module-Written, Goals, Goal, Text) :-
    (   memberchk(Goal-Position, Goals)
    ->  arg(1, Position, From),
        arg(2, Position, To),
        Length is To - From,
        sub_string(Written, From, Length, _, Text)
    ;   written([module(Module)], 999, Goal, Text)
    ).

%   Goals that start their lines go on doing so.
separator(_-Written, Position, Separator) :-
    arg(1, Position, From),
    sub_string(Written, 0, From, _, Before),
    split_string(Before, "\n", "", Lines),
    (   append([_|_], [Indent], Lines),
        split_string(Indent, "", " \t", [""])
    ->  string_concat(",\n", Indent, Separator)
    ;   Separator = ", "
    ).
