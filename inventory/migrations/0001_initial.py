import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import inventory.models.fields
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Hold',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('url', models.CharField(help_text='The page where the offer is accepted or declined.', max_length=200)),
            ],
        ),
        migrations.CreateModel(
            name='ItemAbility',
            fields=[
                ('key', models.CharField(help_text='How character files and other rules refer to this one. It never changes.', max_length=80, primary_key=True, serialize=False, validators=[django.core.validators.RegexValidator('\\A[a-z0-9]+(-[a-z0-9]+)*\\Z', 'Use lower-case letters, digits and hyphens.')])),
                ('name', models.CharField(max_length=100)),
                ('summary', models.TextField(blank=True, help_text='What it is or does, in a line or two.')),
                ('retired', models.BooleanField(default=False, help_text='No longer offered. Characters that already have it keep it.')),
                ('applies_to', inventory.models.fields.WordsField(blank=True, default=list)),
                ('damage_types', inventory.models.fields.WordsField(blank=True, default=list, help_text='The weapon needs one of these. Empty for any.')),
                ('bonus', models.PositiveSmallIntegerField(default=0, help_text='Priced as this much more enhancement.')),
                ('price_cp', models.PositiveIntegerField(default=0, verbose_name='flat price (cp)')),
                ('weight_lb', models.FloatField(default=0, validators=[django.core.validators.MinValueValidator(0)], verbose_name='added weight (lb)')),
                ('mundane', models.BooleanField(default=False, help_text='Needs no enhancement, like armor spikes.')),
                ('family', models.SlugField(blank=True, db_index=False, help_text='An item takes one ability of a family.')),
            ],
            options={
                'verbose_name_plural': 'item abilities',
                'ordering': ['name'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Material',
            fields=[
                ('key', models.CharField(help_text='How character files and other rules refer to this one. It never changes.', max_length=80, primary_key=True, serialize=False, validators=[django.core.validators.RegexValidator('\\A[a-z0-9]+(-[a-z0-9]+)*\\Z', 'Use lower-case letters, digits and hyphens.')])),
                ('name', models.CharField(max_length=100)),
                ('summary', models.TextField(blank=True, help_text='What it is or does, in a line or two.')),
                ('retired', models.BooleanField(default=False, help_text='No longer offered. Characters that already have it keep it.')),
                ('applies_to', inventory.models.fields.WordsField(blank=True, default=list)),
                ('replaces', models.CharField(blank=True, choices=[('metal', 'Metal'), ('wood', 'Wood'), ('other', 'Other')], help_text='Only items normally made of this qualify. Empty for any.', max_length=10)),
                ('made_of', models.CharField(choices=[('metal', 'Metal'), ('wood', 'Wood'), ('other', 'Other')], default='metal', max_length=10)),
                ('masterwork', models.BooleanField(default=False, help_text='Items of it are always masterwork.')),
                ('masterwork_included', models.BooleanField(default=False, help_text='The prices below cover masterwork.')),
                ('base_price_percent', models.PositiveSmallIntegerField(default=100, help_text="200 doubles the item's price.")),
                ('masterwork_price_percent', models.PositiveSmallIntegerField(default=100)),
                ('ammunition_cp', models.PositiveIntegerField(default=0, verbose_name='a piece of ammunition (cp)')),
                ('light_weapon_cp', models.PositiveIntegerField(default=0, verbose_name='light weapon (cp)')),
                ('one_handed_cp', models.PositiveIntegerField(default=0, verbose_name='one-handed weapon (cp)')),
                ('two_handed_cp', models.PositiveIntegerField(default=0, verbose_name='two-handed weapon (cp)')),
                ('light_armor_cp', models.PositiveIntegerField(default=0, verbose_name='light armor (cp)')),
                ('medium_armor_cp', models.PositiveIntegerField(default=0, verbose_name='medium armor (cp)')),
                ('heavy_armor_cp', models.PositiveIntegerField(default=0, verbose_name='heavy armor (cp)')),
                ('shield_cp', models.PositiveIntegerField(default=0, verbose_name='shield (cp)')),
                ('per_pound_cp', models.PositiveIntegerField(default=0, help_text='Where no price above applies.', verbose_name='a pound (cp)')),
                ('enchanting_cp', models.PositiveIntegerField(default=0, verbose_name='extra for any magic (cp)')),
                ('weight_percent', models.PositiveSmallIntegerField(default=100)),
                ('extra_hp_thirds', models.PositiveSmallIntegerField(default=0, verbose_name='extra hit points, in thirds')),
                ('hardness', models.PositiveSmallIntegerField(default=0)),
                ('lighter_category', models.BooleanField(default=False, help_text='Armor counts as one category lighter.')),
                ('max_dex_change', models.SmallIntegerField(default=0)),
                ('check_penalty_change', models.SmallIntegerField(default=0, help_text='Replaces the 1 for masterwork.')),
                ('spell_failure_change', models.SmallIntegerField(default=0)),
            ],
            options={
                'ordering': ['name'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='RulesToken',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token', models.CharField(max_length=32)),
            ],
        ),
        migrations.CreateModel(
            name='ShippedDigest',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64)),
                ('conflicts', models.JSONField(default=list, help_text='What the last change of fixtures could not apply.')),
            ],
        ),
        migrations.CreateModel(
            name='Tally',
            fields=[
                ('key', models.CharField(max_length=64, primary_key=True, serialize=False)),
                ('hour', models.PositiveIntegerField(db_index=True, help_text='Counted from 1970.')),
                ('count', models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='Deed',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('token', models.CharField(blank=True, help_text='A request that repeats it does nothing.', max_length=64, null=True, unique=True)),
                ('undoable', models.BooleanField(default=False)),
                ('undone', models.BooleanField(default=False)),
                ('is_undo', models.BooleanField(default=False)),
                ('inventory_count', models.PositiveSmallIntegerField(default=1, help_text='More than its lines once one of the inventories is deleted.')),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Inventory',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('name', models.CharField(max_length=100)),
                ('kind', models.CharField(default='stash', help_text='Chooses its keeper.', max_length=20)),
                ('pp', models.PositiveBigIntegerField(default=0)),
                ('gp', models.PositiveBigIntegerField(default=0)),
                ('sp', models.PositiveBigIntegerField(default=0)),
                ('cp', models.PositiveBigIntegerField(default=0)),
                ('coins_weigh', models.BooleanField(default=True)),
                ('max_items', models.PositiveIntegerField(default=500, help_text='A stack counts as one.')),
                ('capacity_lb', models.PositiveIntegerField(blank=True, help_text="Empty for no limit. A character's comes from Strength instead.", null=True)),
                ('version', models.PositiveBigIntegerField(default=0, help_text='Goes up with every change.')),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='inventories', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'verbose_name_plural': 'inventories',
            },
        ),
        migrations.CreateModel(
            name='ItemType',
            fields=[
                ('key', models.CharField(help_text='How character files and other rules refer to this one. It never changes.', max_length=80, primary_key=True, serialize=False, validators=[django.core.validators.RegexValidator('\\A[a-z0-9]+(-[a-z0-9]+)*\\Z', 'Use lower-case letters, digits and hyphens.')])),
                ('name', models.CharField(max_length=100)),
                ('summary', models.TextField(blank=True, help_text='What it is or does, in a line or two.')),
                ('retired', models.BooleanField(default=False, help_text='No longer offered. Characters that already have it keep it.')),
                ('kind', models.CharField(choices=[('weapon', 'Weapon'), ('ammunition', 'Ammunition'), ('armor', 'Armor'), ('shield', 'Shield'), ('helmet', 'Helmet'), ('gear', 'Gear'), ('tool', 'Tool'), ('substance', 'Substance'), ('clothing', 'Clothing'), ('food', 'Food'), ('mount', 'Mount'), ('transport', 'Transport'), ('trade-good', 'Trade good'), ('gem', 'Gem'), ('art', 'Art'), ('potion', 'Potion'), ('scroll', 'Scroll'), ('wand', 'Wand'), ('ring', 'Ring'), ('rod', 'Rod'), ('staff', 'Staff'), ('wondrous', 'Wondrous'), ('custom', 'Custom')], default='gear', max_length=20)),
                ('price_cp', models.PositiveIntegerField(default=0, help_text='For one bundle. 1 gp is 100 cp.', verbose_name='price (cp)')),
                ('bundle', models.PositiveSmallIntegerField(default=1, help_text='Pieces sold together: 20 for arrows.', validators=[django.core.validators.MinValueValidator(1)])),
                ('weight_lb', models.FloatField(default=0, help_text='For one bundle, at Medium size.', validators=[django.core.validators.MinValueValidator(0)], verbose_name='weight (lb)')),
                ('lighter_when_small', models.BooleanField(default=False, help_text='A Small one weighs, and holds, a quarter. Arms and armor scale by themselves.')),
                ('hp', models.PositiveSmallIntegerField(default=10, help_text='At Medium size, before magic.', validators=[django.core.validators.MinValueValidator(1)], verbose_name='hit points')),
                ('hardness', models.PositiveSmallIntegerField(default=0)),
                ('made_of', models.CharField(choices=[('metal', 'Metal'), ('wood', 'Wood'), ('other', 'Other')], default='other', max_length=10)),
                ('worn_at', models.CharField(blank=True, choices=[('held', 'Held'), ('off-hand', 'Off hand'), ('helmet', 'Helmet'), ('chestpiece', 'Chestpiece'), ('eyes', 'Eyes'), ('neck', 'Neck'), ('shoulders', 'Shoulders'), ('vest', 'Vest'), ('waist', 'Waist'), ('arms', 'Arms'), ('hands', 'Hands'), ('ring', 'Ring'), ('feet', 'Feet'), ('slotless', 'Slotless')], help_text='Empty if it is never equipped.', max_length=12)),
                ('magic', models.BooleanField(default=False)),
                ('caster_level', models.PositiveSmallIntegerField(default=0)),
                ('charges', models.PositiveSmallIntegerField(default=0, help_text='When new; 0 if it has none.')),
                ('consumable', models.BooleanField(default=False, help_text='Using one uses it up.')),
                ('for_sale', models.BooleanField(default=True, help_text='The store offers it.')),
                ('house_rule', models.BooleanField(default=False, help_text='Marked in the store; never generated.')),
                ('capacity_lb', models.FloatField(default=0, help_text='Above 0, it is a container.', validators=[django.core.validators.MinValueValidator(0)], verbose_name='holds (lb)')),
                ('weightless_contents', models.BooleanField(default=False, help_text='What it holds adds no load.')),
                ('spells', inventory.models.fields.WordsField(blank=True, default=list, help_text='Keys of the spells that a staff casts.')),
                ('weapon_group', models.CharField(blank=True, choices=[('simple', 'Simple'), ('martial', 'Martial'), ('exotic', 'Exotic')], max_length=10)),
                ('effort', models.CharField(blank=True, choices=[('light', 'Light'), ('one-handed', 'One handed'), ('two-handed', 'Two handed')], help_text='The hands it takes. Anything with an effort is a weapon.', max_length=12)),
                ('traits', inventory.models.fields.WordsField(blank=True, default=list)),
                ('damage', models.CharField(blank=True, help_text='At Medium size.', max_length=12, validators=[inventory.models.fields.validate_dice])),
                ('other_damage', models.CharField(blank=True, help_text="A double weapon's second end.", max_length=12, validators=[inventory.models.fields.validate_dice])),
                ('threat', models.PositiveSmallIntegerField(default=20, help_text='The lowest roll that threatens a critical: 19 for 19–20.', validators=[django.core.validators.MinValueValidator(2), django.core.validators.MaxValueValidator(20)])),
                ('multiplier', models.PositiveSmallIntegerField(default=2, verbose_name='critical multiplier')),
                ('other_multiplier', models.PositiveSmallIntegerField(default=0, help_text="The second end's, if it differs.")),
                ('damage_type', models.CharField(blank=True, help_text='Such as “piercing or slashing”.', max_length=40)),
                ('range_ft', models.PositiveSmallIntegerField(default=0, verbose_name='range increment (ft)')),
                ('rating_price_cp', models.PositiveIntegerField(default=0, help_text='Above 0, it is a composite bow.', verbose_name='price of a Strength rating (cp)')),
                ('armor_category', models.CharField(blank=True, choices=[('light', 'Light'), ('medium', 'Medium'), ('heavy', 'Heavy'), ('buckler', 'Buckler'), ('shield', 'Shield'), ('tower', 'Tower')], max_length=10)),
                ('armor_bonus', models.PositiveSmallIntegerField(default=0, help_text='Of armor, a shield or a helmet, before enhancement.')),
                ('max_dex', models.PositiveSmallIntegerField(blank=True, null=True, verbose_name='maximum Dex bonus')),
                ('check_penalty', models.SmallIntegerField(default=0, help_text='0 or less.', validators=[django.core.validators.MaxValueValidator(0)])),
                ('spell_failure', models.PositiveSmallIntegerField(default=0, verbose_name='spell failure (%)')),
                ('masterwork', models.BooleanField(default=False, help_text='Always masterwork. The price and check penalty above already include it.')),
                ('enhancement', models.PositiveSmallIntegerField(default=0, help_text='Built in, and included in the price.')),
                ('abilities', models.ManyToManyField(blank=True, help_text='Built in, and included in the price.', related_name='+', to='inventory.itemability')),
                ('ammunition', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='inventory.itemtype')),
                ('counts_as', models.ForeignKey(blank=True, help_text='The plain item whose proficiency and feats apply to this one.', null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='inventory.itemtype')),
                ('material', models.ForeignKey(blank=True, help_text='Built in. The price, weight and armor values above already include it.', null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='inventory.material')),
            ],
            options={
                'verbose_name': 'item',
                'ordering': ['name'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='ShippedRow',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('table', models.CharField(help_text="The model's label, such as characters.race.", max_length=100)),
                ('key', models.CharField(max_length=140)),
                ('family', models.CharField(db_index=True, help_text='The rule that it is, or belongs to.', max_length=250)),
                ('values', models.JSONField()),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('table', 'key'), name='one_shipped_row_a_key')],
            },
        ),
        migrations.CreateModel(
            name='Item',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveIntegerField()),
                ('type', models.TextField()),
                ('name', models.TextField()),
                ('name_key', models.CharField(max_length=200)),
                ('quantity', models.PositiveBigIntegerField(default=1)),
                ('hp', models.BigIntegerField(blank=True, null=True)),
                ('slot', models.CharField(blank=True, max_length=12)),
                ('details', models.JSONField(blank=True, default=dict, help_text='Magic, material, size, notes and so on.')),
                ('container', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='contents', to='inventory.item')),
                ('hold', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='items', to='inventory.hold')),
                ('inventory', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='items', to='inventory.inventory')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('inventory', 'name_key'), name='one_item_a_name'), models.UniqueConstraint(condition=models.Q(('slot__in', ['', 'slotless']), _negated=True), fields=('inventory', 'slot'), name='one_item_a_slot'), models.CheckConstraint(condition=models.Q(('quantity__gte', 1)), name='no_empty_stack'), models.CheckConstraint(condition=models.Q(('container', models.F('id')), _negated=True), name='nothing_inside_itself')],
            },
        ),
        migrations.CreateModel(
            name='LedgerLine',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('who', models.CharField(max_length=150)),
                ('text', models.TextField()),
                ('change_cp', models.BigIntegerField(default=0)),
                ('balance_cp', models.BigIntegerField()),
                ('right', models.CharField(blank=True, help_text='What it took to do, and so to undo.', max_length=10)),
                ('before', models.JSONField(default=dict, help_text='The items and coins that it changed, for undo.')),
                ('after', models.JSONField(default=dict)),
                ('deed', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='lines', to='inventory.deed')),
                ('inventory', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='ledger', to='inventory.inventory')),
            ],
            options={
                'indexes': [models.Index(fields=['inventory', '-id'], name='inventory_l_invento_3a0b7f_idx')],
            },
        ),
    ]
