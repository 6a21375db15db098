"""Commands that refuse an option given twice, of which click would silently keep the last."""

import click


class Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for option in given:
            is_single = isinstance(option, click.Option) and not (option.multiple or option.is_flag)
            if is_single and given.count(option) > 1 and not ctx.resilient_parsing:
                raise click.UsageError(f"{option.opts[-1]} takes one value. Give it once.", ctx)
        return super().parse_args(ctx, args)


class Group(click.Group):
    command_class = Command
