// The pay-as-you-go prices of Linux VMs, in US dollars. docs/administrators/cost.md has the source, and how far these are from it.
import { words } from "../../util/text";
import { findVmSize, type VmSize } from "../vm-sizes";

export const VM_PRICES_DATE = "2026-06-18";

/** For one vCPU and hour in East US. `#` stands for a size's vCPUs. */
const PER_VCPU = figures(`
  D#_v5=0.048 D#d_v5=0.0565 D#s_v5=0.048 D#ds_v5=0.0565 D#as_v5=0.043 D#ads_v5=0.0515 D#s_v6=0.0504 D#ds_v6=0.0623
  D#as_v6=0.0454 D#ads_v6=0.057 D#ls_v6=0.0446 D#lds_v6=0.0552 D#als_v6=0.0402 D#alds_v6=0.0476 E#s_v5=0.063
  E#ds_v5=0.072 E#as_v5=0.0565 E#ads_v5=0.0655 E#s_v6=0.0661 E#ds_v6=0.0818 E#as_v6=0.0596 E#ads_v6=0.0726
  F#s_v2=0.0423 F#als_v6=0.0605 F#as_v6=0.0683 F#ams_v6=0.0895 L#s_v3=0.087 L#as_v3=0.078 L#s_v4=0.087 L#as_v4=0.086`);

/** For one VM and hour in East US, or in East US 2 for the H200. Constrained cores cost as much as the whole VM. */
const PER_VM = figures(`
  E192is_v6=13.971 E192ids_v6=17.268 M8ms=1.5365 M16ms=3.073 M32ts=2.707 M32ls=2.873 M32ms=6.146 M64ls=5.415
  M64s=6.669 M64ms=10.337 M128s=13.338 M128ms=26.688 M208s_v2=22.31 M208ms_v2=44.62 M416s_v2=49.58 M416ms_v2=99.15
  M12s_v3=1.54 M24s_v3=3.07 M48s_1_v3=6.23 M96s_1_v3=9.34 M96s_2_v3=12.45 M176s_3_v3=17.88 M176s_4_v3=24.91
  M12ds_v3=1.63 M24ds_v3=3.26 M48ds_1_v3=6.62 M96ds_1_v3=9.93 M96ds_2_v3=13.23 M176ds_3_v3=19 M176ds_4_v3=26.47
  HC44rs=3.168 HB120rs_v2=3.6 HB120rs_v3=3.6 HB176rs_v4=7.2 HB368rs_v5=19.8 HX176rs=8.64 NC4as_T4_v3=0.526
  NC8as_T4_v3=0.752 NC16as_T4_v3=1.204 NC64as_T4_v3=4.352 NC24ads_A100_v4=3.673 NC48ads_A100_v4=7.346
  NC96ads_A100_v4=14.692 NC40ads_H100_v5=6.98 NC80adis_H100_v5=13.96 ND96asr_v4=27.197 ND96amsr_A100_v4=32.77
  ND96isr_H100_v5=98.32 ND96isr_H200_v5=84.8`);

/** What a region typically charges, as a multiple of those prices. */
const REGION_FACTORS = figures(`
  australiacentral=1.25 australiacentral2=1.25 australiaeast=1.25 australiasoutheast=1.3 austriaeast=1.21
  brazilsouth=1.6 brazilsoutheast=2.07 canadacentral=1.11 canadaeast=1.11 centralindia=1.03 centralus=1.13
  chilecentral=1.4 eastasia=1.38 eastus=1 eastus2=1 francecentral=1.17 francesouth=1.52 germanynorth=1.57
  germanywestcentral=1.21 indonesiacentral=1.13 israelcentral=1.23 italynorth=1.17 japaneast=1.29 japanwest=1.29
  jioindiacentral=1 jioindiawest=1.03 koreacentral=1.23 koreasouth=1.15 malaysiawest=1.13 mexicocentral=1.1
  newzealandnorth=1.26 northcentralus=1 northeurope=1.12 norwayeast=1.43 norwaywest=1.86 polandcentral=1.2
  qatarcentral=1.23 southafricanorth=1.33 southafricawest=1.73 southcentralus=1.2 southeastasia=1.25 southindia=1.41
  spaincentral=1.13 swedencentral=1.06 swedensouth=1.39 switzerlandnorth=1.33 switzerlandwest=1.86 uaecentral=1.6
  uaenorth=1.23 uksouth=1.16 ukwest=1.21 westcentralus=1.2 westeurope=1.2 westindia=1.28 westus=1.17 westus2=1
  westus3=1`);

/** The median of `REGION_FACTORS`, for a region that it lacks. */
const TYPICAL_FACTOR = 1.21;

/** Where a kind of size strays from its region's factor: AMD's D, E and F, then Fsv2, and M. */
const SERIES_FACTORS: readonly [series: RegExp, factors: ReadonlyMap<string, number>][] = [
  [/^Standard_[DEF]\d+a/, figures("centralindia=0.65 jioindiacentral=0.65 jioindiawest=0.65")],
  [/^Standard_F\d+s_v2/, figures("southafricawest=1 southindia=1.11 westindia=1")],
  [
    /^Standard_M/,
    figures(`
    australiacentral=1.45 australiacentral2=1.45 australiasoutheast=1.45 austriaeast=1.4 brazilsouth=1.95 eastasia=1.55
    germanynorth=1.82 germanywestcentral=1.4 italynorth=1.4 japaneast=1.45 japanwest=1.45 koreacentral=1.45
    koreasouth=1.45 polandcentral=1.4 spaincentral=1.4 swedencentral=1.4 switzerlandnorth=1.54 westeurope=1.4
    westus=1.3`),
  ],
];

/** GPU and HPC sizes are most of a bill and stray from their region's factor, so each quota family has its own. */
const FAMILY_FACTORS = new Map(
  Object.entries({
    standardHCSFamily: figures(`
    australiaeast=1.45 brazilsouth=2 canadacentral=1.2 centralindia=1.4 eastus=1 eastus2=1 japaneast=1.45
    koreacentral=1.35 northeurope=1.2 southcentralus=1.1 southeastasia=1.3 uksouth=1.25 westeurope=1.3 westus2=1`),
    standardHBrsv2Family: figures(`
    australiaeast=1.45 brazilsouth=2 canadacentral=1.2 centralus=1.23 eastus=1 japaneast=1.45 mexicocentral=1.1
    northcentralus=1.2 qatarcentral=1.43 southcentralus=1.1 uaenorth=1.32 westeurope=1.3 westus2=1`),
    standardHBv3Family: figures(`
    centralindia=1.4 eastus=1 italynorth=1.3 japaneast=1.45 mexicocentral=1.1 southcentralus=1.1 uksouth=1.25
    westeurope=1.3 westus3=1`),
    standardHBv4Family: figures(`
    australiaeast=1.45 eastus=1 eastus2=1 koreacentral=1.35 malaysiawest=1.17 southcentralus=1.2 southeastasia=1.3
    swedencentral=1.3 westeurope=1.3`),
    standardHBv5Family: figures(`
    centralus=1 eastus=1 southcentralus=1.2 swedencentral=1.3`),
    standardHXFamily: figures(`
    australiaeast=1.45 eastus=1 eastus2=1 koreacentral=1.35 southcentralus=1.2 southeastasia=1.3 swedencentral=1.3
    westeurope=1.3`),
    "Standard NCASv3_T4 Family": figures(`
    australiacentral=1.3 australiacentral2=1.3 australiaeast=1.3 brazilsouth=1.7 canadacentral=1.11 centralindia=1.1
    centralus=1.13 eastus=1 eastus2=1 francecentral=1.17 germanywestcentral=1.25 israelcentral=1.38 italynorth=1.17
    japaneast=1.35 japanwest=1.46 koreacentral=1.23 malaysiawest=1.2 northcentralus=1 northeurope=1.12
    polandcentral=1.25 southcentralus=1.2 southeastasia=1.4 southindia=1.41 swedencentral=1.06 uksouth=1.17
    westeurope=1.25 westus=1.2 westus2=1 westus3=1`),
    StandardNCADSA100v4Family: figures(`
    australiaeast=1.45 brazilsouth=2 canadacentral=1.2 centralindia=1.4 centralus=1.13 eastus=1 eastus2=1
    francecentral=1.25 germanywestcentral=1.3 italynorth=1.3 japaneast=1.45 jioindiacentral=1.4 jioindiawest=1.4
    koreacentral=1.35 northcentralus=1.2 northeurope=1.2 polandcentral=1.3 southcentralus=1.2 southeastasia=1.3
    spaincentral=1.3 swedencentral=1.3 switzerlandnorth=1.43 uksouth=1.25 westeurope=1.3 westus=1.3 westus2=1
    westus3=1`),
    StandardNCadsH100v5Family: figures(`
    australiaeast=1.45 canadacentral=1.23 centralindia=1.4 centralus=1.23 eastus=1 eastus2=1 germanywestcentral=1.3
    indonesiacentral=1.17 japaneast=1.45 jioindiacentral=1.4 jioindiawest=1.4 koreacentral=1.35 koreasouth=1.25
    malaysiawest=1.17 northcentralus=1.2 northeurope=1.2 southcentralus=1.2 southeastasia=1.3 spaincentral=1.3
    swedencentral=1.3 switzerlandnorth=1.43 uaenorth=1.43 uksouth=1.25 westeurope=1.3 westus=1.3 westus2=1 westus3=1`),
    "Standard NDASv4_A100 Family": figures(`
    eastus=1 italynorth=1.3 southcentralus=1.2 westeurope=1.3 westus2=1`),
    "standard NDAMSv4_A100Family": figures(`
    australiaeast=1.45 brazilsouth=2 canadacentral=1.2 canadaeast=1.2 centralus=1.13 eastus=1 eastus2=1
    francecentral=1.25 germanynorth=1.69 italynorth=1.25 japaneast=1.45 japanwest=1.55 norwayeast=1.43
    polandcentral=1.43 southafricanorth=1.46 southcentralus=1.2 southindia=1.51 spaincentral=1.25 swedencentral=1.25
    switzerlandnorth=1.43 switzerlandwest=1.86 uaecentral=1.86 uaenorth=1.43 uksouth=1.25 ukwest=1.31
    westeurope=1.25 westus=1.3 westus2=1 westus3=1`),
    standardNDSH100v5Family: figures(`
    australiaeast=1.45 canadacentral=1.2 centralus=1.23 eastus=1 eastus2=1 japaneast=1.45 japanwest=1.55
    koreacentral=1.35 northcentralus=1.2 polandcentral=1.3 southafricanorth=1.72 southafricawest=1.9
    southcentralus=1.2 spaincentral=1.3 swedencentral=1.3 switzerlandnorth=1.43 uaenorth=1.43 uksouth=1.25
    westcentralus=1.2 westeurope=1.3 westus=1.3 westus2=1 westus3=1`),
    standardNDISRH200V5Family: figures(`
    australiaeast=1.45 australiasoutheast=1.3 brazilsouth=2 centralus=1.13 eastus2=1 francecentral=1.25
    germanywestcentral=1.3 indonesiacentral=1.17 italynorth=1.3 japaneast=1.25 japanwest=1.55 koreasouth=1.25
    malaysiawest=1.17 mexicocentral=1.1 northcentralus=1.2 northeurope=1.2 norwayeast=1.43 polandcentral=1.54
    southafricanorth=1.46 southeastasia=1.3 spaincentral=1.3 swedencentral=1.3 uaenorth=1.43 uksouth=1.25
    ukwest=1.31 westus=1.3 westus2=1 westus3=1`),
  }),
);

function figures(text: string): ReadonlyMap<string, number> {
  const pairs = words(text).map((pair) => pair.split("="));
  return new Map(pairs.map(([name = "", figure]) => [name, Number(figure)]));
}

function basePrice({ name, vCpus }: VmSize): number | undefined {
  const shortName = name.replace("Standard_", "");
  const perVCpu = PER_VCPU.get(shortName.replace(/\d+/, "#"));
  return perVCpu === undefined ? PER_VM.get(shortName.replace(/-\d+/, "")) : perVCpu * vCpus;
}

export function hasVmPrices(region: string): boolean {
  return REGION_FACTORS.has(region);
}

/** Undefined for a size that is not in the catalog. An approximate price was derived from another region's. */
export function vmListPrice(sizeName: string, region: string): { perHour: number; isApproximate: boolean } | undefined {
  const size = findVmSize(sizeName);
  const base = size && basePrice(size);
  if (!size || base === undefined) return undefined;
  const familyFactors = FAMILY_FACTORS.get(size.quotaFamily ?? "");
  const ownFactors = familyFactors ?? SERIES_FACTORS.find(([series]) => series.test(size.name))?.[1];
  const factor = ownFactors?.get(region) ?? REGION_FACTORS.get(region) ?? TYPICAL_FACTOR;
  const isExact = familyFactors ? familyFactors.has(region) : region === "eastus";
  return { perHour: Number((base * factor).toFixed(4)), isApproximate: !isExact };
}
