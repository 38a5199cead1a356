import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

/** Go's struct tags sit in backticks, which these fixtures spell as single quotes. */
const go = (source: string) => source.replaceAll("'", '`').replace(/^ {2}/gm, '\t')

const types = (hinge: string, markers = '') =>
  go(`
type HingeParameters struct {
  // +crossplane:generate:reference:type=example.org/apis/cluster/metal/v1beta1.PinSet
  // +crossplane:generate:reference:extractor=example.org/resource.ExtractParamPath("arn",true)
  // +crossplane:generate:reference:refFieldName=PinRefs
  // +crossplane:generate:reference:selectorFieldName=PinSelector
  PinIDs []*string 'json:"pinIds,omitempty" tf:"pin_ids"'
  PinRefs []v1.Reference 'json:"pinRefs,omitempty" tf:"-"'
  PinSelector *v1.Selector 'json:"pinSelector,omitempty" tf:"-"'

  // +kubebuilder:validation:Optional
  Turns *float64 'json:"turns" tf:"turns,omitempty"'
}

type DoorInitParameters struct {
  Label1 *string 'json:"label1,omitempty" tf:"label_1"'
}

type DoorParameters struct {
  HingeURL ${hinge} 'json:"hingeUrl,omitempty" tf:"hinge_url,omitempty"'
  Key2FaSecretRef *v1.SecretKeySelector 'json:"key2FaSecretRef,omitempty" tf:"-"'
  Label1 *string 'json:"label1,omitempty" tf:"label_1,omitempty"'
  Newer *bool 'json:"newer,omitempty" tf:"newer,omitempty"'
  // +kubebuilder:validation:Required
  Region *string 'json:"region" tf:"region,omitempty"'
  Tags map[string]*string 'json:"tags,omitempty" tf:"tags,omitempty"'
}

type DoorObservation struct {
  Arn *string 'json:"arn,omitempty" tf:"arn,omitempty"'
}

type DoorSpec struct {
  ForProvider DoorParameters 'json:"forProvider"'
  InitProvider DoorInitParameters 'json:"initProvider,omitempty"'
}

type DoorStatus struct {
  AtProvider DoorObservation 'json:"atProvider,omitempty"'
}

${markers}
// +kubebuilder:resource:scope=Cluster,categories={crossplane,managed,aws}
type Door struct {
  // +kubebuilder:validation:XValidation:rule="true",message="spec.forProvider.label1 is a required parameter"
  Spec DoorSpec 'json:"spec"'
  Status DoorStatus 'json:"status,omitempty"'
}

// +kubebuilder:resource:scope=Cluster,categories={crossplane,managed,aws}
type Doorbell struct {
}
`)

const TERRAFORMED = go(`
func (mg *Door) GetTerraformResourceType() string {
  return "aws_house_door"
}
func (tr *Door) GetConnectionDetailsMapping() map[string]string {
  return map[string]string{"key_2fa": "key2FaSecretRef"}
}
func (tr *Door) LateInitialize(attrs []byte) (bool, error) {
  opts = append(opts, resource.WithNameFilter("HingeURL.Turns"))
  opts = append(opts, resource.WithConditionalFilter("Label1", initParams))
}
func (tr *Door) GetTerraformSchemaVersion() int {
  return 2
}
`)

const controller = (version: string) => `
name := managed.ControllerName(${version}.Door_GroupVersionKind.String())
for _, i := range o.Provider.Resources["aws_house_door"].InitializerFns {}
managed.NewNameAsExternalName(mgr.GetClient())
tjcontroller.NewTerraformPluginSDKAsyncConnector()
`

function version(folder: string, group: string, source: string) {
  return {
    [`apis/${folder}/zz_groupversion_info.go`]: `const (\n\tCRDGroup   = "${group}"\n)`,
    [`apis/${folder}/zz_door_types.go`]: source,
    [`apis/${folder}/zz_door_terraformed.go`]: TERRAFORMED,
  }
}

const DOOR = {
  attributes: {
    arn: { type: 'string', computed: true },
    key_2fa: { type: 'string', optional: true, sensitive: true },
    label_1: { type: 'string', required: true },
    name: { type: 'string', optional: true, computed: true },
    panes: { type: ['set', ['object', { width: 'number' }]], optional: true },
    region: { type: 'string', optional: true },
    tags: { type: ['map', 'string'], optional: true },
  },
  block_types: {
    hinge_url: {
      nesting_mode: 'list',
      max_items: 1,
      block: {
        attributes: { pin_ids: { type: ['set', 'string'], optional: true }, turns: { type: 'number', required: true } },
      },
    },
    timeouts: { nesting_mode: 'single', block: {} },
  },
}

const FILES = {
  Makefile: 'export TERRAFORM_PROVIDER_SOURCE := hashicorp/aws\nexport TERRAFORM_PROVIDER_VERSION ?= 1.2.3\n',
  ...version(
    'cluster/house/v1beta1',
    'house.aws.upbound.io',
    types('[]HingeParameters', '// +kubebuilder:deprecatedversion:warning="Use v1beta2."'),
  ),
  ...version('cluster/house/v1beta2', 'house.aws.upbound.io', types('*HingeParameters')),
  ...version('namespaced/house/v1beta1', 'house.aws.m.upbound.io', types('*HingeParameters')),
  'internal/controller/cluster/house/door/zz_controller.go': controller('v1beta2'),
  'internal/controller/namespaced/house/door/zz_controller.go': controller('v1beta1'),
  'config/overrides.go': 'r.InitializerFns = append(r.InitializerFns, config.TagInitializer)',
  'config/externalname.go': `
var SDKExternalNameConfigs = map[string]config.ExternalName{
  // "aws_house_door": config.IdentifierFromProvider,
  "aws_house_door": config.TemplatedStringAsIdentifier("name", fullARNTemplate("house", "door/{{ .external_name }}")),
  "aws_house_roof": somethingNew("x"),
}`,
  'config/cluster/house/config.go': `
func Configure(p *config.Provider) {
  p.AddResourceConfigurator("aws_house_door", func(r *config.Resource) {
    r.OperationTimeouts.Create = 30 * time.Minute
    r.TerraformCustomDiff = ignoreSqueaks
    // r.TerraformConfigurationInjector = unused
  })
}`,
  'schema.json': JSON.stringify({
    provider_schemas: { aws: { provider: { block: {} }, resource_schemas: { aws_house_door: { block: DOOR } } } },
  }),
}

/** Writes a made-up provider with one kind, `Door`, and its Terraform schema as `schema.json`. */
export function writeCheckout(folder: string) {
  for (const [name, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), text)
  }
}
